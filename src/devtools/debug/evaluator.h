#pragma once

#include <functional>
#include <string>
#include <vector>

#include "console/evaluation.h"
#include "devtools/debug/plain_expression.h"
#include "devtools/debug/types.h"
#include "session/timeline/timeline.h"

// Running the user's code in one of the cart's frames. Code is P8SCII here.
namespace cantrip::devtools::debug {

// Returns null if there is no such thread.
lua::Thread* find_thread(const console::Inspector& inspector, int64_t id);
std::optional<script::StackFrame> find_frame(const console::Inspector& inspector, FrameId frame);

// Shows `use` the value of an expression, and undoes whatever that took. The value is good only
// within that call.
Status with_value(session::Timeline& timeline, const PlainExpression& expression, FrameId frame,
                  const std::function<void(lua::Value)>& use);

// Code that runs for real, a slice at a time. Nothing else may touch the console meanwhile.
class Execution {
 public:
  // The code may be an expression, or statements as well if `takes_statements`.
  static Result<std::unique_ptr<Execution>> start(session::Timeline& timeline,
                                                  const std::string& code, FrameId frame,
                                                  bool takes_statements);
  Execution(session::Timeline& timeline, const script::SharedProgram& program, FrameId frame);

  // Runs for about so many cycles at most, and returns nothing if there is more to do.
  std::optional<Status> run(int64_t cycles);
  std::span<const lua::Value> results() const;
  bool has_restarted_cart() const { return evaluation_->has_restarted_cart(); }

  // Call one of these at the end. The first tells the timeline if the cart has changed, and returns
  // whether it has.
  bool commit();
  void undo();

 private:
  session::Timeline& timeline_;
  std::vector<uint8_t> original_;
  std::optional<console::Evaluation> evaluation_;
  std::vector<uint8_t> prepared_;  // the original with the code loaded, which is no change
};

}  // namespace cantrip::devtools::debug
