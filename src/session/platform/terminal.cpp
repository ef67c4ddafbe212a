#include "session/platform/terminal.h"

#include <algorithm>

#include "base/text.h"

namespace cantrip::session {
namespace {

bool is_control(std::span<const uint8_t> character) {
  if (character[0] == '\n' || character[0] == '\t') return false;
  return character[0] < ' ' || character[0] == 0x7f ||
         (character[0] == 0xc2 && character[1] < 0xa0);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, utf8_length(text));
    if (!character.empty() && !is_control(as_bytes(character))) kept += character;
    text.remove_prefix(std::max<size_t>(character.size(), 1));
  }
  return kept;
}

void Terminal::report(const Error& error) {
  report(error.place.file.empty() ? "cantrip: " + error.describe() : error.describe());
}

void Terminal::report_warning(Error warning) {
  warning.message.insert(0, "warning: ");
  report(warning);
}

}  // namespace cantrip::session
