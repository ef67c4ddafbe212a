#pragma once

#include <string_view>

#include "studio/code/text_document.h"

namespace cantrip::studio {

// Code is edited as the UTF-8 that its file has, so that what the console's font lacks survives.
// A character is what the cursor steps over: one glyph, however it is spelled, or a foreign letter.
struct Character {
  int length = 1;  // bytes
  char glyph = ' ';
  int width = 0;  // pixels
};

// `text` must not be empty.
Character first_character(std::string_view text);
int pixel_width(std::string_view text);

// Each returns an offset, which is the same one if there is nowhere to go.
int next_character(const TextDocument& text, int offset);
int previous_character(const TextDocument& text, int offset);
int next_word(const TextDocument& text, int offset);
int previous_word(const TextDocument& text, int offset);

// Returns the nearest offset that is not inside a character, for one that the text has changed
// under.
int nearest_boundary(const TextDocument& text, int offset);

// Returns the name or numeral that touches an offset. It may be empty.
Selection word_at(const TextDocument& text, int offset);

// These convert between an offset and its distance in pixels from the start of its line.
int x_of(const TextDocument& text, int offset);
int offset_at_x(const TextDocument& text, int line, int x);

// These convert between an offset and its column in UTF-16 units, as the language tools count.
int column_of(const TextDocument& text, int offset);
int offset_at_column(const TextDocument& text, int line, int column);

}  // namespace cantrip::studio
