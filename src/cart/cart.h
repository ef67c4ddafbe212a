#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/picture.h"
#include "base/source.h"

namespace cantrip::cart {

// Sprites, map, flags, music and sounds, laid out as in RAM.
using Rom = std::array<uint8_t, 0x4300>;

// A cart ready to run.
struct Cart {
  std::string name;  // how the host finds it again, and how messages call it: usually its path
  Rom rom{};
  Source source;
  std::optional<Picture> label;
  std::vector<Error> warnings;  // what its file left in doubt, for the host to show
  // When `rom` includes what cstore() wrote in earlier runs, this is the ROM as the file has it.
  std::shared_ptr<const Rom> original_rom;
  size_t bytes_read = 0;  // of its file and those that it includes
};

}  // namespace cantrip::cart
