#include "script/snapshot/safepoints.h"

#include <algorithm>
#include <climits>

namespace cantrip::script {

// The last instruction is a return, so the end of the code is no safepoint.
Safepoints::Safepoints(const Function& function) : safepoints_(function.code.size() + 1) {
  safepoints_[0] = true;
  for (int position = 0; position < std::ssize(function.code); ++position) {
    const Instruction& instruction = function.code[position];
    if (instruction.is_call()) safepoints_[position + 1] = true;
    if (instruction.is_jump() && instruction.x <= position) safepoints_[instruction.x] = true;
  }
  for (const Function::Local& local : function.locals) {
    if (local.captured) captured_.push_back({local.reg, local.begin, local.end});
  }
  std::sort(captured_.begin(), captured_.end());
}

// The lifetimes of one register do not overlap, so only the last to begin can hold the position.
bool Safepoints::is_captured(int reg, int position) const {
  const auto after =
      std::upper_bound(captured_.begin(), captured_.end(), Lifetime{reg, position, INT_MAX});
  return after != captured_.begin() && after[-1].reg == reg && position < after[-1].end;
}

}  // namespace cantrip::script
