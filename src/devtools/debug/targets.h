#pragma once

#include <string_view>

#include "devtools/debug/variables.h"
#include "session/timeline/timeline.h"

// Turning what the user points at or types into a Target.
namespace cantrip::devtools::debug {

// A member of a table that has no key is taken to be the field of its name.
Result<Target> target_of_member(const console::Inspector& inspector, const Member& member,
                                FrameId frame);
Result<Target> target_of_code(session::Timeline& timeline, const VariableLists& lists,
                              std::string_view code, FrameId frame);

}  // namespace cantrip::devtools::debug
