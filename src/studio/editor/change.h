#pragma once

#include <cstdint>
#include <vector>

#include "cart/cart.h"

namespace cantrip::studio {

// The bytes in which one ROM differs from another.
class Change {
 public:
  struct Byte {
    uint16_t address;
    uint8_t before;
    uint8_t after;
  };

  Change(const Rom& before, const Rom& after) {
    for (size_t at = 0; at < before.size(); ++at) {
      if (before[at] != after[at]) {
        bytes_.push_back({static_cast<uint16_t>(at), before[at], after[at]});
      }
    }
  }

  // In order of address.
  const std::vector<Byte>& bytes() const { return bytes_; }

  // Each leaves the other bytes alone, so `rom` need not be either of the two.
  void apply(Rom& rom) const {
    for (const Byte& byte : bytes_) rom[byte.address] = byte.after;
  }
  void take_back(Rom& rom) const {
    for (const Byte& byte : bytes_) rom[byte.address] = byte.before;
  }

 private:
  std::vector<Byte> bytes_;
};

}  // namespace cantrip::studio
