#pragma once

#include <cstdint>
#include <span>

#include "base/picture.h"
#include "studio/input/input_mapper.h"

// A page's keyboard, pointer, controllers, clock, screen and speaker reach every module in the same
// way, through the exports of devices.cpp. Each module defines these for it.
namespace cantrip::web {

studio::InputMapper& controls();
// Advances a sixtieth of a second, and returns its sound.
std::span<const int16_t> step();
const Picture& picture();
// Returns the volume, from 0 to 1.
float gain();

}  // namespace cantrip::web
