#pragma once

#include <cstdint>
#include <vector>

#include "cart/cart.h"

namespace cantrip::studio {

// The bytes in which one ROM differs from another.
class RomDiff {
 public:
  struct Byte {
    uint16_t address;
    uint8_t before;
    uint8_t after;
  };

  RomDiff(const cart::Rom& before, const cart::Rom& after) {
    for (size_t at = 0; at < before.size(); ++at) {
      if (before[at] != after[at]) {
        bytes_.push_back({static_cast<uint16_t>(at), before[at], after[at]});
      }
    }
  }

  // Returns the differing bytes in order of address.
  const std::vector<Byte>& bytes() const { return bytes_; }

  // Each changes only the differing bytes, so it can be used on any ROM.
  void apply(cart::Rom& rom) const {
    for (const Byte& byte : bytes_) rom[byte.address] = byte.after;
  }
  void revert(cart::Rom& rom) const {
    for (const Byte& byte : bytes_) rom[byte.address] = byte.before;
  }

 private:
  std::vector<Byte> bytes_;
};

}  // namespace cantrip::studio
