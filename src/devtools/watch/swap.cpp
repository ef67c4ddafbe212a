#include "devtools/watch/swap.h"

#include <algorithm>
#include <set>

#include "base/concat.h"
#include "base/p8scii.h"
#include "console/inspector.h"
#include "console/tool_script.h"
#include "devtools/watch/start_up_diff.h"
#include "devtools/watch/successors.h"

namespace cantrip {
namespace {

// Eight seconds of a cart's time.
constexpr int64_t cycles_for_patches = int64_t{8} * Clock::cycles_per_second;

std::string name_in_message(const Function& function) {
  return function.name.empty() ? "this function"
                               : concat('\'', p8scii_to_utf8(function.name), '\'');
}

// Code that stands at `line` of `whole`.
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

class Swap {
 public:
  Swap(Console& console, const SharedProgram& program)
      : console_(console),
        patcher_(console),
        old_(Inspector(console).program()),
        fresh_(program),
        matches_(match_functions(old_, fresh_)),
        successors_(fresh_) {}

  std::vector<Error> run() {
    // From here on, a restart is of the fresh code.
    patcher_.set_program(fresh_.program());

    // 1. The functions get their new bodies, so that the patches call those.
    move_variables();
    successors_.add_version(old_, matches_);
    add_earlier_versions();
    successors_.renew_closures(patcher_);

    // 2. The start-up statements that have changed are run.
    StartUpDiff diff = diff_start_up(old_, fresh_, matches_);
    left_out_ = std::move(diff.left_out);
    const uint32_t run = Inspector(console_).run_number();
    for (const StartUpDiff::Patch& patch : diff.patches) {
      apply(patch);
      const bool has_restarted = Inspector(console_).run_number() != run;
      if (has_restarted) return {};
    }

    // 3. The closures that the patches made join the fresh program, and older code is let go.
    release_old_locals();
    successors_.renew_closures(patcher_);
    patcher_.collect_garbage();
    list_stale_closures();
    return std::move(left_out_);
  }

 private:
  // The locals of one top level that the other does not declare.
  static std::vector<std::string> locals_only_in(const Outline& one, const Outline& other) {
    std::vector<std::string> names = top_local_names_of(one);
    std::erase_if(names,
                  [&](const std::string& name) { return other.top_locals().contains(name); });
    return names;
  }

  // A variable keeps its value when `local` is put before it or taken away.
  void move_variables() {
    patcher_.add_top_locals(top_local_names_of(fresh_));
    for (const std::string& name : locals_only_in(fresh_, old_))
      patcher_.copy_global_to_local(name);
    for (const std::string& name : locals_only_in(old_, fresh_))
      patcher_.copy_local_to_global(name);
  }

  // A local that is no longer declared must not keep a deleted function alive.
  void release_old_locals() {
    for (const std::string& name : locals_only_in(old_, fresh_))
      patcher_.copy_global_to_local(name);
  }

  // Code from before an earlier swap makes closures for as long as a frame runs it.
  void add_earlier_versions() {
    std::set<SharedProgram> in_use;
    for (const auto& [program, function] : patcher_.functions_in_use()) {
      const bool is_top_level = function == &program->functions.front();
      if (!is_top_level) in_use.insert(program);
    }
    for (const SharedProgram& program : in_use) {
      if (program->options.kind != ProgramKind::cart || program == old_.program()) continue;
      const Outline earlier(program);
      successors_.add_version(earlier, match_functions(earlier, fresh_));
    }
  }

  void apply(const StartUpDiff::Patch& patch) {
    const Result<SharedProgram> snippet =
        compile(source_at(fresh_.program()->source, fresh_.line_of(patch.span), patch.code),
                {ProgramKind::snippet, top_local_names_of(fresh_)});
    if (!snippet) return left_out_.push_back(snippet.error());
    successors_.add_part(Outline(*snippet), patch.span);

    ToolScript script(console_, {&*snippet, 1});
    const ToolScript::State state = script.run(cycles_left_);
    if (state == ToolScript::State::finished) return;
    left_out_.push_back({fresh_.place_of(patch.span), state == ToolScript::State::failed
                                                          ? script.error().message
                                                          : "this did not finish at once"});
  }

  std::set<const Function*> edited_or_deleted() const {
    std::set<const Function*> functions;
    for (const WrittenFunction& was : old_.functions()) {
      const auto match = matches_.find(&was);
      const bool is_same = match != matches_.end() && match->second->phrase == was.phrase;
      if (!is_same) functions.insert(was.compiled);
    }
    return functions;
  }

  // Once for each function whose old body can still run.
  void list_stale_closures() {
    std::set<const Function*> unreported = edited_or_deleted();
    const auto list = [&](const std::vector<CodePatcher::LoadedFunction>& functions,
                          std::string_view reason) {
      for (const auto& [program, was] : functions) {
        if (unreported.erase(was) != 0) list_stale(*was, reason);
      }
    };
    list(patcher_.running_functions(), " is running, and has its old code until it is next called");
    list(patcher_.functions_in_use(),
         " needs a local that its existing closures lack, so they keep the old code");
  }

  void list_stale(const Function& was, std::string_view reason) {
    if (const Function* now = successors_.of(&was)) {
      left_out_.push_back(
          {fresh_.program()->source.place(now->line), concat(name_in_message(was), reason)});
      return;
    }
    // The main loop holds on to these, but looks them up afresh.
    if (was.name == "_init" || was.name == "_update" || was.name == "_draw") return;
    left_out_.push_back({old_.program()->source.place(was.line),
                         name_in_message(was) + " is deleted, but still in use"});
  }

  Console& console_;
  CodePatcher patcher_;
  const Outline old_;
  const Outline fresh_;
  const FunctionMatches matches_;
  Successors successors_;
  int64_t cycles_left_ = cycles_for_patches;
  std::vector<Error> left_out_;
};

bool defines(const Program& program, std::string_view name) {
  return std::any_of(program.functions.begin(), program.functions.end(),
                     [name](const Function& function) { return function.name == name; });
}

}  // namespace

// The main loop chooses its rate once.
bool can_swap(Console& console, const Program& program) {
  const Inspector inspector(console);
  if (inspector.program() == nullptr || console.phase() == Phase::finished) return false;
  if (console.phase() == Phase::failed && !inspector.is_in_main_loop()) return false;
  return defines(*inspector.program(), "_update60") == defines(program, "_update60");
}

std::vector<Error> swap_code(Console& console, const SharedProgram& program) {
  return Swap(console, program).run();
}

}  // namespace cantrip
