#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace cantrip::lang {

// An arena owns objects that derive from Base, and lists them in the order in which they were made.
// A tree has thousands of small nodes, and allocating each by itself took a third of the parser's
// time.
template <typename Base>
class Arena {
 public:
  Arena() = default;
  Arena(Arena&& other) noexcept { *this = std::move(other); }
  Arena& operator=(Arena&& other) noexcept {
    pages_.swap(other.pages_);
    objects_.swap(other.objects_);
    std::swap(used_, other.used_);
    return *this;
  }
  ~Arena() {
    for (const Base* object : objects_) object->~Base();
  }

  template <typename T>
  T* make() {
    static_assert(sizeof(T) % alignof(Base) == 0 && alignof(T) == alignof(Base));
    if (used_ + sizeof(T) > page_size) {
      pages_.push_back(std::make_unique<Page>());
      used_ = 0;
    }
    T* object = new (pages_.back()->bytes.data() + used_) T;
    used_ += sizeof(T);
    objects_.push_back(object);
    return object;
  }

  auto begin() const { return objects_.begin(); }
  auto end() const { return objects_.end(); }

 private:
  static constexpr size_t page_size = 16384;
  struct Page {
    alignas(Base) std::array<std::byte, page_size> bytes;
  };

  std::vector<std::unique_ptr<Page>> pages_;
  std::vector<const Base*> objects_;
  size_t used_ = page_size;
};

}  // namespace cantrip::lang
