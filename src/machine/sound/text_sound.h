#pragma once

#include <cstddef>
#include <string_view>

#include "machine/ram.h"
#include "machine/sound/sound.h"

namespace cantrip::machine {

struct TextSound {
  size_t length = 0;  // of the command, with the space that ends it
  // The text ended where a parameter was due, after which print() adds no newline.
  bool lacks_parameter = false;
};

// Plays the command of print()'s control code \a. `text` is all that follows that code.
TextSound play_text_sound(Ram& ram, Sound& sound, std::string_view text);

}  // namespace cantrip::machine
