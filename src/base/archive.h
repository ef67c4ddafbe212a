#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "base/fixed.h"

// Values to bytes and back, for save states. A struct lists its members once, for both directions:
//
//   template <class Io> void fields(Io& io) { io(note, phase); }
//
// Integers are little-endian and as wide as their type, so use no `long` or `size_t`. A string or
// vector is a 32-bit count and then its elements. A member that a later version of the format added
// is listed behind a test, and keeps its default value when an older state is read:
//
//   if (io.version() >= 2) io(volume);
namespace cantrip {

static_assert(std::endian::native == std::endian::little);

// States are written in this version. docs/states.md says what each version holds.
inline constexpr uint32_t state_version = 2;

template <typename T>
concept StoredAsIs = (std::is_integral_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T> ||
                     std::is_same_v<T, Fixed>;

class Writer {
 public:
  static constexpr uint32_t version() { return state_version; }

  template <typename... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  void put_bytes(const void* data, size_t size) {
    if (size > bytes_.size() - size_) bytes_.resize(2 * (size_ + size));
    if (size > 0) std::memcpy(bytes_.data() + size_, data, size);
    size_ += size;
  }

  std::vector<uint8_t> finish() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  template <typename T>
  void put(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      put(static_cast<uint8_t>(value));
    } else if constexpr (StoredAsIs<T>) {
      put_bytes(&value, sizeof value);
    } else if constexpr (requires { value.data(); }) {
      if constexpr (requires { value.capacity(); }) put(static_cast<uint32_t>(value.size()));
      if constexpr (StoredAsIs<typename T::value_type>) {
        put_bytes(value.data(), value.size() * sizeof value[0]);
      } else {
        for (const auto& element : value) put(element);
      }
    } else {
      const_cast<T&>(value).fields(*this);  // it only reads them
    }
  }

  std::vector<uint8_t> bytes_;
  size_t size_ = 0;
};

// After the input runs out or reject() is called, everything reads as zero or empty.
class Reader {
 public:
  explicit Reader(std::span<const uint8_t> bytes, uint32_t version = state_version)
      : rest_(bytes), version_(version) {}

  uint32_t version() const { return version_; }

  template <typename... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  template <typename T>
  T read() {
    T value{};
    get(value);
    return value;
  }

  // Reads a count of things that each take at least a byte, so it cannot exceed the bytes that are
  // left.
  uint32_t read_count() { return read_at_most(rest_.size()); }
  uint32_t read_at_most(size_t most) {
    const auto count = read<uint32_t>();
    return require(count <= most) ? count : 0;
  }

  std::span<const uint8_t> take(size_t size) {
    if (!require(size <= rest_.size())) return {};
    const std::span<const uint8_t> taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  bool require(bool condition) {
    if (!condition) reject();
    return ok_;
  }
  void reject() {
    ok_ = false;
    rest_ = {};
  }
  bool ok() const { return ok_; }
  bool at_end() const { return rest_.empty(); }

 private:
  void get_bytes(void* data, size_t size) {
    if (size == 0) return;
    const std::span<const uint8_t> taken = take(size);
    if (taken.empty()) {
      std::memset(data, 0, size);
    } else {
      std::memcpy(data, taken.data(), size);
    }
  }

  template <typename T>
  void get(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = read<uint8_t>() != 0;
    } else if constexpr (StoredAsIs<T>) {
      get_bytes(&value, sizeof value);
    } else if constexpr (requires { value.data(); }) {
      if constexpr (requires { value.capacity(); }) {
        // Large elements could make a short input ask for a great deal of memory.
        constexpr size_t most_bytes = size_t{64} << 20;
        value.resize(read_at_most(std::min(rest_.size(), most_bytes / sizeof value[0])));
      }
      if constexpr (StoredAsIs<typename T::value_type>) {
        get_bytes(value.data(), value.size() * sizeof value[0]);
      } else {
        for (auto& element : value) get(element);
      }
    } else {
      value.fields(*this);
    }
  }

  std::span<const uint8_t> rest_;
  uint32_t version_;
  bool ok_ = true;
};

}  // namespace cantrip
