#include "console/inspector.h"

#include <doctest.h>

#include "console/evaluation.h"
#include "script/convert.h"
#include "script/observer.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::console;
using namespace cantrip::testing;

namespace {

// Interrupts the cart where a statement begins with some text.
class Breakpoint : public script::Observer {
 public:
  explicit Breakpoint(std::string text) : text_(std::move(text)) {}

  void loaded(const script::SharedProgram& /*program*/) override {}
  bool watches(const script::Program& program, const script::Function& function,
               int position) const override {
    const script::SourceSpan span = function.statements[position];
    const bool is_first = position == 0 || function.statements[position - 1] != span;
    return is_first && program.source.text.compare(span.begin, text_.size(), text_) == 0;
  }
  bool executing(const script::Program& /*program*/, const script::Function& /*function*/,
                 const cantrip::script::Instruction& /*instruction*/,
                 script::StackFrame /*frame*/) override {
    return false;
  }

 private:
  std::string text_;
};

std::string variables_of(const script::StackFrame& frame) {
  std::string text;
  for (const script::Variable& each : frame.variables()) {
    text += each.name + "=" + script::to_text(each.get()) + " ";
  }
  return text;
}

std::string evaluate(Console& console, Evaluation::Level level, const std::string& code) {
  Evaluation evaluation(console, level, *Evaluation::compile(console, level, code));
  int64_t cycles = 100'000;
  REQUIRE(evaluation.run(cycles) == ToolScript::State::finished);
  return evaluation.results().empty() ? "" : script::to_text(evaluation.results().front());
}

const std::string counting_game = R"(local base=10
function inner(n)
  local twice=n*2 printh(base+twice)
end
function _update()
  local round=t()*30\1
  coresume(cocreate(inner),round)
  printh("round "..round)
end)";

}  // namespace

TEST_CASE("an interrupted cart shows its frames, through a coroutine") {
  Breakpoint breakpoint("printh(base");
  RunningCart cart(counting_game);
  cart.console.set_observer(&breakpoint);
  cart.console.step({});
  REQUIRE(cart.console.is_interrupted());

  const std::vector<script::StackFrame> frames = Inspector(cart.console).call_stack();
  REQUIRE(frames.size() == 2);
  CHECK(frames[0].function().name == "inner");
  CHECK(frames[0].line() == 3);
  CHECK(variables_of(frames[0]) == "base=10 n=1 twice=2 ");
  CHECK(frames[1].line() == 7);
  CHECK(frames[0].thread() != frames[1].thread());
}

TEST_CASE("code is evaluated in any frame, and the step goes on with what it set") {
  Breakpoint breakpoint("printh(base");
  RunningCart cart(counting_game);
  cart.console.set_observer(&breakpoint);
  cart.console.step({});
  CHECK(evaluate(cart.console, 0, "return twice+base") == "12");
  evaluate(cart.console, 0, "twice=5 base=100");
  evaluate(cart.console, 1, "round=7");
  cart.console.step({});
  CHECK_FALSE(cart.console.is_interrupted());
  CHECK(cart.host.printed == "105\nround 7\n");
  CHECK(cart.console.frame() == 1);
}

TEST_CASE("suspended coroutines are listed") {
  RunningCart cart("c=cocreate(function(x) yield() end) coresume(c,4) function _update() end");
  cart.frames(1);
  const std::vector<lua::Thread*> threads = Inspector(cart.console).threads();
  REQUIRE(threads.size() == 2);
  CHECK(variables_of(script::call_stack(threads[1]).front()) == "x=4 ");
}

TEST_CASE("an update that never ends can be abandoned, even inside a coroutine") {
  RunningCart cart(
      "function _update() if (not c) c=cocreate(function() while 1 do end end) coresume(c)\n"
      "printh(costatus(c)) end");
  CHECK(cart.frames(3).empty());
  CHECK(Inspector(cart.console).is_in_main_loop());
  REQUIRE(Inspector(cart.console).abandon_callback());
  CHECK(cart.frames(3).starts_with("dead\n"));
}
