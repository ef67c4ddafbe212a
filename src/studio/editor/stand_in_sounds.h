#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "base/result.h"
#include "machine/sound/sound_data.h"

namespace cantrip::studio {

// Sounds that take the place of the cart's own for one step, such as silence for a muted channel.
// They are in RAM only while the step's samples are made, so they never count as an edit.
class StandInSounds {
 public:
  Status add(int number, std::string bytes) {
    if (number < 0 || number >= machine::sfx_count || bytes.size() != machine::Sfx::size) {
      return Error{{}, "that is not a sound"};
    }
    sounds_[number] = std::move(bytes);
    return {};
  }

  void put_in(std::span<uint8_t, 0x10000> ram) {
    if (!std::exchange(are_in_ram_, true)) exchange_with(ram);
  }
  // Puts the cart's sounds back, and forgets the stand-ins.
  void take_out(std::span<uint8_t, 0x10000> ram) {
    if (!std::exchange(are_in_ram_, false)) return;
    exchange_with(ram);
    sounds_.clear();
  }

 private:
  void exchange_with(std::span<uint8_t, 0x10000> ram) {
    for (auto& [number, bytes] : sounds_) {
      std::swap_ranges(bytes.begin(), bytes.end(),
                       reinterpret_cast<char*>(&ram[machine::Sfx::address(number)]));
    }
  }

  std::map<int, std::string> sounds_;
  bool are_in_ram_ = false;
};

}  // namespace cantrip::studio
