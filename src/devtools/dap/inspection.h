#pragma once

#include <set>
#include <vector>

#include "console/console.h"
#include "devtools/dap/sources.h"
#include "devtools/debug/debugger.h"

namespace cantrip::devtools::dap {

// Answers the requests that look into the cart, or change its values: threads, frames, variables
// and memory.
class Inspection {
 public:
  Inspection(Debugger& debugger, console::Console& console, Sources& sources)
      : debugger_(debugger), console_(console), sources_(sources) {}

  // Call it when the cart moves, after which the ids of its frames are refused.
  void forget_frames();

  // Each answers the request of that name.
  Result<Json> threads(Arguments& arguments);
  Result<Json> stack_trace(Arguments& arguments);
  Result<Json> scopes(Arguments& arguments);
  Result<Json> variables(Arguments& arguments);
  Result<Json> set_variable(Arguments& arguments);
  Result<Json> evaluate(Arguments& arguments);
  Result<Json> exception_info(Arguments& arguments);
  Result<Json> read_memory(Arguments& arguments);
  Result<Json> write_memory(Arguments& arguments);
  Result<Json> screen(Arguments& arguments);

  // Returns the answer to an `evaluate` that was typed at the editor's console.
  Json encode_outcome(const debug::Outcome& outcome);
  // Without a `frameId`, code sees the top level's locals and the globals.
  debug::FrameId read_frame(Arguments& arguments) const;
  // Reads the arguments that `dataBreakpointInfo` has.
  Result<debug::Target> read_target(Arguments& arguments);

 private:
  Json encode_frame(const debug::Frame& frame);
  // `key` is what this response calls the value's text.
  Json encode_value(const debug::Variable& variable, const char* key, bool in_hex);
  std::vector<debug::Frame> frames_of(int64_t thread);

  Debugger& debugger_;
  console::Console& console_;
  Sources& sources_;
  int first_frame_id_ = 1;
  std::vector<debug::FrameId> frames_;     // by id, counted from first_frame_id_
  std::set<debug::Reference> long_lists_;  // which the client is told to fetch a page at a time
};

}  // namespace cantrip::devtools::dap
