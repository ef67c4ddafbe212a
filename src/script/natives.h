#pragma once

#include <array>
#include <cstdint>

#include "api/api.h"
#include "lua/value.h"
#include "script/lua_names.h"

// The functions that are written in C++. Each is known by a permanent number, which states hold.
namespace cantrip::script {

// How a native ended: with this many results, or as one of the names says.
enum class Outcome : int {
  failed = -1,
  handed_over = -2,  // another function has taken its place in the call
  waiting = -3,      // it has no results, and the interpreter is to return
  resuming = -4,
  yielding = -5,
};

class Call;
using Native = Outcome (*)(Call&);
using NativeTable = std::array<Native, 256>;

// Natives that no cart can name. The prelude calls them by these names. Only append.
#define CANTRIP_INTERNAL_NATIVES(X) \
  X(200, resume_print)              \
  X(201, main_loop)                 \
  X(202, start_loop)                \
  X(203, begin_pass)                \
  X(204, begin_update)              \
  X(205, begin_draw)                \
  X(206, end_pass)                  \
  X(207, finish)                    \
  X(208, end_iteration)             \
  X(209, identity)                  \
  X(210, host)                      \
  X(211, ask)                       \
  X(212, send_question)             \
  X(213, take_answer)               \
  X(214, cart_globals)              \
  X(215, get_top_local)             \
  X(216, set_top_local)             \
  X(217, fail_cart)                 \
  X(218, warn_of_missing)

enum class Internal : uint8_t {
#define CANTRIP_INTERNAL(number, name) name = (number),
  CANTRIP_INTERNAL_NATIVES(CANTRIP_INTERNAL)
#undef CANTRIP_INTERNAL
};

constexpr Value native_value(api::Api function) {
  return Value::native(static_cast<uint8_t>(function));
}
constexpr Value native_value(Internal function) {
  return Value::native(static_cast<uint8_t>(function));
}

// The functions that prelude.lua returns, in order. They do the work that has to call back into
// the cart, since cart code never runs beneath a C++ frame.
enum class Helper : uint8_t {
  main_loop,
  apply,
  after_frames,
  with_tostring,
  first_three,
  concat,
  not_less,
  all,
  foreach,
  ask,
  count,
};

}  // namespace cantrip::script

namespace cantrip::machine {}

// The natives themselves share one namespace, whether they are in script/natives or, if they need
// the host, in console/natives. They join Lua to the machine, so they use the names of both bare.
namespace cantrip::natives {

// NOLINTBEGIN(google-build-using-namespace)
using namespace machine;
using namespace script;
// NOLINTEND(google-build-using-namespace)

#define CANTRIP_API(number, name, ...) Outcome api_##name(Call& call);
#include "api/functions.def"
#undef CANTRIP_API

#define CANTRIP_INTERNAL(number, name) Outcome internal_##name(Call& call);
CANTRIP_INTERNAL_NATIVES(CANTRIP_INTERNAL)
#undef CANTRIP_INTERNAL

}  // namespace cantrip::natives
