#pragma once

#include <optional>
#include <string>

#include "base/result.h"

namespace cantrip::devtools {

// How one test of a Lua file went, or one assertion of a self-checking cart. Text is UTF-8, but
// comes from carts and other emulators, so reports must escape it.
struct TestResult {
  // TAP's marks for an assertion that counts as neither a pass nor a failure.
  enum class Directive { none, skip, todo, todo_passed };

  std::string file;
  std::string name;
  std::optional<Error> failure;
  std::string output;  // what it wrote with printh
  double seconds = 0;
  Directive directive = Directive::none;
  std::string reason;  // for the directive

  // Returns whether the assertion rests on behaviour that nobody has seen PICO-8 show.
  bool unverified() const { return name.ends_with("(unverified)"); }
};

}  // namespace cantrip::devtools
