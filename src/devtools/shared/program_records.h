#pragma once

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "script/compiler.h"

namespace cantrip::devtools {

// What an Observer keeps about each program but the preludes. A cart is compiled anew whenever
// load() comes back to it, so programs with the same code share one record.
//
// A Record is made from a SharedProgram, and has that as its member `program`.
template <typename Record>
class ProgramRecords {
 public:
  // Call it from Observer::loaded().
  void add(const script::SharedProgram& program) {
    by_address_.erase(program.get());
    if (program->options.kind == script::ProgramKind::prelude) return;
    const auto same = std::find_if(records_.begin(), records_.end(), [&](const Record& record) {
      return record.program->options == program->options &&
             record.program->source == program->source;
    });
    by_address_[program.get()] = same != records_.end() ? &*same : &records_.emplace_back(program);
  }

  // Returns null for a prelude.
  Record* find(const script::Program& program) {
    const auto found = by_address_.find(&program);
    return found == by_address_.end() ? nullptr : found->second;
  }

  const std::deque<Record>& all() const { return records_; }

 private:
  std::deque<Record> records_;
  std::unordered_map<const script::Program*, Record*> by_address_;
};

}  // namespace cantrip::devtools
