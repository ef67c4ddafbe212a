#pragma once

#include <string>

#include "base/fixed_text.h"
#include "lua/heap.h"
#include "script/lua_names.h"
#include "script/plain_value.h"

// Conversions between Lua's types. None calls a metamethod.
namespace cantrip::script {

// Returns the text that tostr() gives without flags, such as "[nil]" or "[table]".
std::string to_text(Value value);
// Returns the text that tostring() gives, such as "nil" or "table: 0x...".
std::string to_lua_text(Value value);

// Copies a value out of the heap. Tables, functions and threads become their to_text().
PlainValue to_plain(Value value);
Value from_plain(Heap& heap, const PlainValue& value);

}  // namespace cantrip::script
