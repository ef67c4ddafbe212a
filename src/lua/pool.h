#pragma once

#include <array>
#include <cstddef>

namespace cantrip::lua {

// The allocator behind a heap. Small blocks come from free lists, one for each size, and
// destroying the pool frees everything at once. It never fails: the console limits what a cart may
// hold, so a host without that much memory ends the process.
class Pool {
 public:
  Pool() = default;
  ~Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  void* allocate(size_t size) {
    if (size > largest_small) return allocate_large(size);
    FreeBlock*& list = free_[size_class(size)];
    if (list == nullptr) return carve(size_class(size) * granule);
    FreeBlock* block = list;
    list = block->next;
    return block;
  }

  void release(void* block, size_t size) {
    if (size > largest_small) return release_large(block);
    FreeBlock*& list = free_[size_class(size)];
    static_cast<FreeBlock*>(block)->next = list;
    list = static_cast<FreeBlock*>(block);
  }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };
  struct LargeBlock {
    LargeBlock* previous;
    LargeBlock* next;
  };

  static constexpr size_t granule = 16;
#if defined(__SANITIZE_ADDRESS__)
  static constexpr bool sanitized = true;
#elif defined(__has_feature)
  static constexpr bool sanitized = __has_feature(address_sanitizer);
#else
  static constexpr bool sanitized = false;
#endif
  // AddressSanitizer can only watch blocks that come from malloc.
  static constexpr size_t largest_small = sanitized ? 0 : 512;

  static constexpr size_t size_class(size_t size) { return (size + granule - 1) / granule; }

  void* carve(size_t size);
  void* allocate_large(size_t size);
  void release_large(void* block);

  std::array<FreeBlock*, largest_small / granule + 1> free_{};
  LargeBlock* large_ = nullptr;
  char* spare_ = nullptr;
  size_t spare_size_ = 0;
};

}  // namespace cantrip::lua
