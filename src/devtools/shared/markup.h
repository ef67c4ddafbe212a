#pragma once

#include <string>
#include <string_view>

#include "base/concat.h"

namespace cantrip::devtools {

// Escapes `text` for use as content or as an attribute's value, in XML or HTML.
inline std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_markup = c == '<' || c == '>' || c == '&' || c == '"' || c == '\t';
    escaped += is_markup ? concat("&#", int{c}, ';') : concat(c);
  }
  return escaped;
}

}  // namespace cantrip::devtools
