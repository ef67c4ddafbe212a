#include "base/typed_text.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"

namespace cantrip {
namespace {

bool could_hold_utf8(std::string_view p8scii) {
  for (; !p8scii.empty(); p8scii.remove_prefix(1)) {
    if (utf8_length(p8scii) > 1) return true;
  }
  return false;
}

}  // namespace

TypedText::TypedText(std::string_view utf8) {
  while (!utf8.empty()) {
    const std::string_view line = take_line(utf8);
    if (!could_hold_utf8(line) || !is_utf8(line)) continue;
    std::string code = utf8_to_p8scii(line);
    if (!could_hold_utf8(code)) continue;
    lines_.emplace(std::move(code), line);
    for (std::string_view rest = line; !rest.empty();) {
      const size_t glyph = glyph_length(rest);
      const size_t length = std::max(glyph, utf8_length(rest));
      if (length > glyph) foreign_.emplace(rest.substr(0, length));
      rest.remove_prefix(length);
    }
  }
}

void TypedText::merge(const TypedText& other) {
  foreign_.insert(other.foreign_.begin(), other.foreign_.end());
  lines_.insert(other.lines_.begin(), other.lines_.end());
}

size_t TypedText::foreign_length(std::string_view p8scii) const {
  const size_t length = utf8_length(p8scii);
  return length > 1 && foreign_.contains(p8scii.substr(0, length)) ? length : 0;
}

std::string TypedText::line_to_utf8(std::string_view p8scii) const {
  if (const auto line = lines_.find(p8scii); line != lines_.end()) return line->second;
  std::string utf8;
  for (std::string_view rest = p8scii; !rest.empty();) {
    const size_t length = foreign_length(rest);
    utf8 += length > 0 ? std::string(rest.substr(0, length)) : p8scii_to_utf8(rest.substr(0, 1));
    rest.remove_prefix(std::max<size_t>(length, 1));
  }
  // Two foreign characters can spell one glyph, as an arrow and U+FE0F do.
  return utf8_to_p8scii(utf8) == p8scii ? utf8 : p8scii_to_utf8(p8scii);
}

std::string TypedText::to_utf8(std::string_view p8scii) const {
  if (foreign_.empty()) return p8scii_to_utf8(p8scii);
  const bool ends_line = p8scii.ends_with('\n');
  std::string utf8;
  while (!p8scii.empty()) {
    utf8 += line_to_utf8(take_line(p8scii));
    if (ends_line || !p8scii.empty()) utf8 += '\n';
  }
  return utf8;
}

std::string TypedText::restore(std::string_view message) const {
  if (foreign_.empty()) return std::string(message);
  constexpr size_t longest_spelling = 32;  // of four glyphs
  std::string restored;
  while (!message.empty()) {
    const std::string code = utf8_to_p8scii(message.substr(0, longest_spelling));
    const std::string character = code.substr(0, foreign_length(code));
    const std::string glyphs = p8scii_to_utf8(character);
    const bool is_foreign = !character.empty() && message.starts_with(glyphs);
    restored += is_foreign ? character : message.substr(0, 1);
    message.remove_prefix(is_foreign ? glyphs.size() : 1);
  }
  return restored;
}

}  // namespace cantrip
