#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "console/system.h"
#include "script/inspect.h"

// The two frames that stay at the bottom of a cart's thread: its top level and the main loop.
namespace cantrip::console {

// The locals of the top level that are in scope where it now is, and any that have been added.
// Where two share a name, the later hides the earlier.
std::vector<script::Variable> top_locals(const script::Vm& vm);
std::optional<script::Variable> find_top_local(const script::Vm& vm, std::string_view name);
// Returns an upvalue for the top level's local of that name, or null if there is none.
lua::Upvalue* capture_top_local(script::Vm& vm, std::string_view name);
// Makes sure that each name is such a local. A new one is nil.
void add_top_locals(script::Vm& vm, const std::vector<std::string>& names);

// Returns the frame of the prelude's function that calls _init and then runs the loop, once there
// is one.
std::optional<script::StackFrame> main_loop_frame(const script::Vm& vm);

}  // namespace cantrip::console
