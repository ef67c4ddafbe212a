#pragma once

#include <string>

#include "base/p8scii.h"
#include "script/native.h"

// Shared by the natives that reach the host.
namespace cantrip::natives {

// Returns an argument that is a name or other short text, as UTF-8.
inline std::string name_argument(Call& call, int index) {
  constexpr size_t longest = 1024;
  return p8scii_to_utf8(call.text(index).substr(0, longest));
}

}  // namespace cantrip::natives
