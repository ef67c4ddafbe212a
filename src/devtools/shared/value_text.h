#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lua/value.h"

namespace cantrip::devtools {

// Returns whether a key can follow a dot.
bool is_name(std::string_view text);

// Returns a value as code would spell it, in P8SCII. A table takes one line if that fits in
// `width`, and otherwise a line for each field, with names sorted. Deep or long values are cut
// short. No cart code runs.
std::vector<std::string> describe_value(lua::Value value, size_t width);
// Returns a value in one line of about `width` characters.
std::string describe_briefly(lua::Value value, size_t width);

}  // namespace cantrip::devtools
