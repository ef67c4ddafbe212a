#pragma once

#include <tuple>
#include <vector>

#include "script/bytecode.h"

namespace cantrip::script {

// Tells where in a function a state's frames may stand. It is worked out once for each function,
// since a state may hold a great many frames of one very long function.
class Safepoints {
 public:
  explicit Safepoints(const Function& function);

  // Unless it is interrupted, the interpreter stops only on entering a function, after a call, and
  // after a backward jump.
  bool is_safepoint(int position) const { return safepoints_[position]; }
  // Returns whether at that position the register holds a local that a closure captures.
  bool is_captured(int reg, int position) const;

 private:
  struct Lifetime {
    int reg;
    int begin;
    int end;

    bool operator<(const Lifetime& other) const {
      return std::tie(reg, begin, end) < std::tie(other.reg, other.begin, other.end);
    }
  };

  std::vector<bool> safepoints_;    // with one for the end of the code
  std::vector<Lifetime> captured_;  // sorted
};

}  // namespace cantrip::script
