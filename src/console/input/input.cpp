#include "console/input/input.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"

namespace cantrip::console {

void Input::type(std::string_view utf8) {
  // Unverified: Shift with a letter types a glyph.
  constexpr int first_shifted_letter = 128;
  while (!utf8.empty()) {
    const size_t length = std::max<size_t>(1, utf8_length(utf8));
    const std::string glyph = utf8_to_p8scii(utf8.substr(0, length));
    utf8.remove_prefix(length);
    if (glyph.size() != 1) continue;
    const bool capital = glyph[0] >= 'A' && glyph[0] <= 'Z';
    typed += capital ? static_cast<char>(first_shifted_letter + glyph[0] - 'A') : glyph[0];
  }
}

void Input::clear_events() {
  wheel = mouse_dx = mouse_dy = 0;
  typed.clear();
  gpio.clear();
}

}  // namespace cantrip::console
