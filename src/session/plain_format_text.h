#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/concat.h"

namespace cantrip::session {

// A pattern whose only fields are {} and {:02}. Any other fails to compile.
struct PlainPattern {
  consteval PlainPattern(const char* pattern) : text(pattern) {
    for (size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
      if (!text.substr(at).starts_with("{}") && !text.substr(at).starts_with("{:02}")) {
        this_field_needs_fmt();
      }
    }
  }
  static void this_field_needs_fmt() {}

  std::string_view text;
};

// This is format_text() for the build of the libretro core alone, which must not need {fmt}.
template <typename... Arguments>
std::string format_text(PlainPattern pattern, const Arguments&... arguments) {
  std::string text;
  std::string_view rest = pattern.text;
  for (const std::string& value :
       std::array<std::string, sizeof...(Arguments)>{concat(arguments)...}) {
    const size_t field = rest.find('{');
    text += rest.substr(0, field);
    if (rest[field + 1] == ':' && value.size() < 2) text += '0';
    text += value;
    rest.remove_prefix(rest.find('}', field) + 1);
  }
  return text += rest;
}

}  // namespace cantrip::session
