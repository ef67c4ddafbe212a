#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace cantrip::cart {

// All 256 characters, most recently used first. Compressed code names a literal by its index here.
class MoveToFront {
 public:
  MoveToFront() { std::iota(order_.begin(), order_.end(), uint8_t{0}); }

  int index_of(uint8_t character) const {
    return static_cast<int>(std::find(order_.begin(), order_.end(), character) - order_.begin());
  }

  uint8_t use(int index) {
    const uint8_t character = order_[index];
    std::copy_backward(order_.begin(), order_.begin() + index, order_.begin() + index + 1);
    return order_[0] = character;
  }

  // Hashes only the front of the list, since that decides the cost of the next few literals.
  uint32_t hash() const {
    uint32_t hash = 0;
    for (int i = 0; i < 32; ++i) hash = (hash + order_[i]) * 0x01000193;
    return hash;
  }

 private:
  std::array<uint8_t, 256> order_;
};

}  // namespace cantrip::cart
