#pragma once

#include <cstddef>

#include "frontends/libretro/frontend.h"

namespace cantrip::libretro {

// The core options. Only `swap_buttons` can change while a cart runs.
struct CoreOptions {
  bool swap_buttons = false;
  bool repeatable = false;  // the seed and the date are always the same
  int cpu_scale = 1;
  size_t state_size = 0;

  static void declare(const Frontend& frontend);
  static CoreOptions read(const Frontend& frontend);
};

}  // namespace cantrip::libretro
