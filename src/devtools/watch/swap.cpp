#include "devtools/watch/swap.h"

#include <algorithm>
#include <deque>
#include <set>

#include "base/p8scii.h"
#include "console/inspector.h"
#include "console/tool_script.h"
#include "devtools/watch/stale_code.h"
#include "devtools/watch/start_up_diff.h"
#include "devtools/watch/successors.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

// All the patches of one swap together may take eight seconds of a cart's time.
constexpr int64_t cycles_for_patches = int64_t{8} * console::Clock::cycles_per_second;

// Makes a source of code that stands at `line` of `whole`, so that its errors name the right place.
Source source_at(const Source& whole, int line, std::string code) {
  Source part{std::move(code), {{1, whole.place(line)}}};
  for (const Source::Origin& origin : whole.origins) {
    if (origin.first_line <= line) continue;
    part.origins.push_back({origin.first_line - line + 1, origin.place});
  }
  return part;
}

std::vector<std::string> top_local_names_of(const Outline& outline) {
  std::vector<std::string> names;
  for (const auto& [name, declarations] : outline.top_locals()) names.push_back(name);
  return names;
}

StartUpPhase start_up_phase(console::Console& console) {
  const console::Inspector inspector(console);
  if (inspector.is_in_main_loop()) return StartUpPhase::over;
  const std::vector<script::StackFrame> frames = inspector.call_stack();
  const bool is_in_top_level = frames.empty() || frames.back().is_top_level();
  return is_in_top_level ? StartUpPhase::top_level : StartUpPhase::init;
}

class Swap {
 public:
  Swap(console::Console& console, const script::SharedProgram& program)
      : console_(console),
        patcher_(console),
        phase_(start_up_phase(console)),
        fresh_(program),
        old_(versions_.emplace_back(console::Inspector(console).program(), fresh_).outline),
        successors_(fresh_) {}

  SwapReport run() {
    add_earlier_versions();
    // From here on, a restart runs the fresh code.
    patcher_.set_program(fresh_.program());

    // 1. The functions get their new bodies, so that the patches call those.
    move_variables();
    for (const auto& [outline, matches] : versions_) {
      if (outline.program()->options.kind != script::ProgramKind::cart) continue;
      successors_.add_version(outline, matches);
    }
    successors_.renew_closures(patcher_);

    // 2. The start-up statements that have changed are run.
    StartUpDiff diff = diff_start_up(old_, fresh_, versions_.front().matches, phase_);
    left_out_.insert(left_out_.end(), diff.left_out.begin(), diff.left_out.end());
    const uint32_t run = console::Inspector(console_).run_number();
    for (const StartUpDiff::Patch& patch : diff.patches) {
      apply(patch);
      const bool has_restarted = console::Inspector(console_).run_number() != run;
      if (has_restarted) return {};
    }

    // 3. The closures that the patches made join the fresh program, and older code is let go.
    release_old_locals();
    successors_.renew_closures(patcher_);
    patcher_.collect_garbage();
    SwapReport report{left_out_, !left_out_.empty()};
    for (Error& stale : find_stale_code(console_, versions_, fresh_)) {
      const auto is_same_line = [&](const Error& known) { return known.place == stale.place; };
      if (std::any_of(left_out_.begin(), left_out_.end(), is_same_line)) continue;
      report.left_out.push_back(std::move(stale));
    }
    return report;
  }

 private:
  // Returns the locals of one top level that the other does not declare.
  static std::vector<std::string> locals_only_in(const Outline& one, const Outline& other) {
    std::vector<std::string> names = top_local_names_of(one);
    std::erase_if(names,
                  [&](const std::string& name) { return other.top_locals().contains(name); });
    return names;
  }

  // A variable keeps its value when `local` is put before it or taken away.
  void move_variables() {
    patcher_.add_top_locals(top_local_names_of(fresh_));
    for (const std::string& name : locals_only_in(fresh_, old_)) {
      patcher_.copy_global_to_local(name);
      check_for_split_variable(name);
    }
    for (const std::string& name : locals_only_in(old_, fresh_)) {
      patcher_.copy_local_to_global(name);
    }
  }

  // The code above a new `local x` still means the global `x`, which a fresh start might never set.
  void check_for_split_variable(const std::string& name) {
    const lang::Symbol* was = old_.index().find_global(name);
    const lang::Symbol* now = fresh_.index().find_global(name);
    if (was == nullptr || was->definition() == nullptr || now == nullptr) return;
    left_out_.push_back(
        {fresh_.place_of(now->references.front()->span),
         session::format_text("this uses the global '{}', which is now a local further down",
                              p8scii_to_utf8(name))});
  }

  // A local that is no longer declared must not keep a deleted function alive.
  void release_old_locals() {
    for (const std::string& name : locals_only_in(old_, fresh_)) {
      patcher_.copy_global_to_local(name);
    }
  }

  // Code from before an earlier swap lives on for as long as a frame or a closure holds it. The
  // first top level stays in its frame for good, but matters only while it is running. A line typed
  // at the prompt has no file, and is no version of the cart.
  void add_earlier_versions() {
    std::set<script::SharedProgram> seen{old_.program(), fresh_.program()};
    for (const auto& [program, function] : patcher_.functions_in_use()) {
      const script::ProgramKind kind = program->options.kind;
      const bool is_patch =
          kind == script::ProgramKind::snippet && !program->source.place(1).file.empty();
      const bool is_top_level = function == &program->functions.front();
      if (is_top_level && (is_patch || phase_ != StartUpPhase::top_level)) continue;
      if ((kind == script::ProgramKind::cart || is_patch) && seen.insert(program).second) {
        versions_.emplace_back(program, fresh_);
      }
    }
  }

  void apply(const StartUpDiff::Patch& patch) {
    const Result<script::SharedProgram> snippet =
        script::compile(source_at(fresh_.program()->source, fresh_.line_of(patch.span), patch.code),
                        {script::ProgramKind::snippet, top_local_names_of(fresh_)});
    if (!snippet) return left_out_.push_back(snippet.error());
    successors_.add_part(Outline(*snippet), patch.span);

    console::ToolScript script(console_, {&*snippet, 1});
    const console::ToolScript::State state = script.run(cycles_left_);
    if (state == console::ToolScript::State::finished) return;
    left_out_.push_back({fresh_.place_of(patch.span), state == console::ToolScript::State::failed
                                                          ? script.error().message
                                                          : "this did not finish at once"});
  }

  console::Console& console_;
  console::CodePatcher patcher_;
  const StartUpPhase phase_;
  const Outline fresh_;
  std::deque<OldVersion> versions_;  // the first is the one that is being replaced
  const Outline& old_;
  Successors successors_;
  int64_t cycles_left_ = cycles_for_patches;
  std::vector<Error> left_out_;
};

bool defines(const script::Program& program, std::string_view name) {
  return std::any_of(program.functions.begin(), program.functions.end(),
                     [name](const script::Function& function) { return function.name == name; });
}

}  // namespace

// The main loop chooses its rate once, so a cart cannot change between _update and _update60.
bool can_swap(console::Console& console, const script::Program& program) {
  const console::Inspector inspector(console);
  if (inspector.program() == nullptr || console.phase() == console::Phase::finished) return false;
  if (console.phase() == console::Phase::failed && !inspector.is_in_main_loop()) return false;
  return defines(*inspector.program(), "_update60") == defines(program, "_update60");
}

SwapReport swap_code(console::Console& console, const script::SharedProgram& program) {
  return Swap(console, program).run();
}

// A loop of calls that are slow in fact may use few cycles. The main loop's count of the frames
// that it has held back shows that kind.
bool is_stuck(console::Console& console) {
  constexpr int frames = 30;
  if (console.ended()) return false;
  const console::Inspector inspector(console);
  const console::Clock& clock = inspector.clock();
  const int64_t cycles = clock.cycles_spent(inspector.meter()) - clock.run.flip_mark;
  return clock.run.frames_held >= frames || cycles >= frames * inspector.frame_budget();
}

// A loop in start-up cannot be left, as the rest of start-up has yet to run. But a change to that
// loop is reported as left out, which leads to a restart.
std::optional<SwapReport> swap_and_recover(console::Console& console,
                                           const script::SharedProgram& program) {
  if (!can_swap(console, *program)) return std::nullopt;
  const console::Inspector inspector(console);
  const bool needs_fix = console.phase() == console::Phase::failed || is_stuck(console);
  if (needs_fix && inspector.is_in_main_loop() && !inspector.abandon_callback()) {
    return std::nullopt;
  }
  SwapReport report = swap_code(console, program);
  if (needs_fix && !report.left_out.empty()) return std::nullopt;
  return report;
}

}  // namespace cantrip::devtools
