#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace cantrip::libretro {

// Bytes that are written to RAM before every step.
class Cheats {
 public:
  // `code` is ADDRESS:VALUE in hex, or several joined by "+". Returns false if it is not.
  bool set(unsigned index, bool enabled, std::string_view code);
  void clear() { pokes_.clear(); }
  void apply(std::span<uint8_t, 0x10000> ram) const;

 private:
  struct Poke {
    uint16_t address;
    uint8_t value;
  };

  std::map<unsigned, std::vector<Poke>> pokes_;  // by the front end's index
};

}  // namespace cantrip::libretro
