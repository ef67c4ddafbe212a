#include "devtools/debug/evaluator.h"

#include "base/concat.h"

namespace cantrip::devtools::debug {
namespace {

using ScriptState = console::ToolScript::State;

console::Evaluation::Level level_of(console::Console& console, FrameId frame) {
  const bool exists = find_frame(console::Inspector(console), frame).has_value();
  return exists ? console::Evaluation::Level(frame.level) : std::nullopt;
}

Result<script::SharedProgram> compile_in(console::Console& console, FrameId frame,
                                         std::string code) {
  return console::Evaluation::compile(console, level_of(console, frame), std::move(code),
                                      find_thread(console::Inspector(console), frame.thread));
}

}  // namespace

lua::Thread* find_thread(const console::Inspector& inspector, int64_t id) {
  if (id == main_thread) return inspector.thread();
  if (id <= 0 || id > UINT32_MAX) return nullptr;
  const lua::Value found = inspector.find_object(static_cast<uint32_t>(id));
  return found.is(lua::Tag::thread) ? found.thread() : nullptr;
}

std::optional<script::StackFrame> find_frame(const console::Inspector& inspector, FrameId frame) {
  if (frame.level == SIZE_MAX) return std::nullopt;
  const std::vector<script::StackFrame> frames =
      script::call_stack(find_thread(inspector, frame.thread), frame.level + 1);
  return frame.level < frames.size() ? std::optional(frames.back()) : std::nullopt;
}

Status with_value(session::Timeline& timeline, const PlainExpression& expression, FrameId frame,
                  const std::function<void(lua::Value)>& use) {
  console::Console& console = timeline.console();
  const console::Inspector inspector(console);
  const std::optional<script::StackFrame> found = find_frame(inspector, frame);
  if (const std::optional<lua::Value> value = expression.value(
          inspector, found ? found->variables() : std::vector<script::Variable>())) {
    use(*value);
    return {};
  }

  const Result<script::SharedProgram> program =
      compile_in(console, frame, concat("return ", expression.code()));
  if (!program) return program.error();
  Status outcome;
  const Status undone = timeline.rehearse([&] {
    console::Evaluation evaluation(console, level_of(console, frame), *program,
                                   find_thread(inspector, frame.thread));
    int64_t cycles = console::Clock::cycles_per_second;
    const ScriptState state = evaluation.run(cycles);
    if (state == ScriptState::finished) {
      use(evaluation.results().empty() ? lua::Value{} : evaluation.results().front());
    } else if (state == ScriptState::failed) {
      outcome = evaluation.error();
    } else {
      outcome = Error{.message = state == ScriptState::out_of_cycles
                                     ? "it takes more than a second of the cart's time"
                                     : "it waits, or stops the cart"};
    }
  });
  return undone ? outcome : undone;
}

Result<std::unique_ptr<Execution>> Execution::start(session::Timeline& timeline,
                                                    const std::string& code, FrameId frame,
                                                    bool takes_statements) {
  console::Console& console = timeline.console();
  Result<script::SharedProgram> program = compile_in(console, frame, concat("return ", code));
  if (!program && takes_statements) program = compile_in(console, frame, code);
  if (!program) return program.error();
  return std::make_unique<Execution>(timeline, *program, frame);
}

Execution::Execution(session::Timeline& timeline, const script::SharedProgram& program,
                     FrameId frame)
    : timeline_(timeline), original_(timeline.console().save_state()) {
  console::Console& console = timeline.console();
  evaluation_.emplace(console, level_of(console, frame), program,
                      find_thread(console::Inspector(console), frame.thread));
  prepared_ = console.save_state();
}

std::optional<Status> Execution::run(int64_t cycles) {
  const ScriptState state = evaluation_->run(cycles);
  if (state == ScriptState::failed) return evaluation_->error();
  if (state == ScriptState::finished || has_restarted_cart()) return Status{};
  return std::nullopt;
}

std::span<const lua::Value> Execution::results() const {
  return has_restarted_cart() ? std::span<const lua::Value>() : evaluation_->results();
}

bool Execution::commit() {
  if (timeline_.console().save_state() == prepared_) {
    undo();
    return false;
  }
  evaluation_.reset();
  timeline_.note_edit();
  return true;
}

// The state has just been saved by this console, so it cannot be refused.
void Execution::undo() {
  evaluation_.reset();
  static_cast<void>(timeline_.restore(original_));
}

}  // namespace cantrip::devtools::debug
