#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "console/bundle.h"

// A bundle as an export holds it:
//
//   {"version": 1, "carts": [PATH...], "files": {PATH: {"text": ...} or {"base64": ...}}}
//
// Only the player that was exported with it ever reads it.
namespace cantrip::devtools {

// The result has no "<", so that it can stand in a <script> element whatever the files contain.
std::string bundle_to_json(const console::Bundle& bundle);
std::optional<console::Bundle> bundle_from_json(std::string_view text);

}  // namespace cantrip::devtools
