#include "devtools/watch/stale_code.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "console/inspector.h"
#include "lang/fingerprint.h"

namespace cantrip::devtools {
namespace {

// Old code makes closures with old bodies, and keeps to the variables that it was compiled with. So
// this fingerprint covers the functions inside, and whether each name is a local.
std::string exact_fingerprint(const lang::Node& code) {
  return lang::fingerprint(code, [](const lang::Node& node) -> std::optional<std::string> {
    const auto* name = node.as<lang::Name>();
    if (name == nullptr) return std::nullopt;
    return concat(name->local != nullptr ? "local " : "", name->name);
  });
}

std::string name_in_message(const script::Function& function) {
  return function.name.empty() ? "this function"
                               : concat('\'', p8scii_to_utf8(function.name), '\'');
}

const SourceFunction* source_of(const Outline& outline, const script::Function* compiled) {
  const std::vector<SourceFunction>& all = outline.functions();
  const auto found = std::find_if(all.begin(), all.end(), [compiled](const SourceFunction& each) {
    return each.compiled == compiled;
  });
  return found == all.end() ? nullptr : &*found;
}

class StaleCodeFinder {
 public:
  StaleCodeFinder(const std::deque<OldVersion>& versions, const Outline& fresh)
      : versions_(versions), fresh_(fresh) {}

  std::vector<Error> run(console::Console& console) {
    const std::vector<script::StackFrame> frames = console::Inspector(console).call_stack();
    if (!frames.empty() && frames.back().is_top_level()) check_top_level(frames.back());
    const console::CodePatcher patcher(console);
    for (const console::CodePatcher::LoadedFunction& each : patcher.running_functions()) {
      check(each, " is running, and has its old code until it is next called");
    }
    for (const console::CodePatcher::LoadedFunction& each : patcher.functions_in_use()) {
      check(each, " needs a local that its existing closures lack, so they keep the old code");
    }
    return std::move(found_);
  }

 private:
  const OldVersion* version_of(const script::Program& program) const {
    const auto found = std::find_if(
        versions_.begin(), versions_.end(),
        [&](const OldVersion& each) { return each.outline.program().get() == &program; });
    return found == versions_.end() ? nullptr : &*found;
  }

  // A top level that is still running has the rest of its old statements before it, and with a
  // label it may also go back. Those statements have to be the last ones of the fresh code too.
  void check_top_level(const script::StackFrame& frame) {
    const OldVersion* version = version_of(frame.program());
    if (version == nullptr) return;
    const lang::Block& old = version->outline.top_level();
    const auto first = std::find_if(old.begin(), old.end(), [&](const lang::Statement* each) {
      return each->kind == lang::Kind::label || each->span.end > frame.statement().begin;
    });
    const lang::Block& fresh = fresh_.top_level();
    const auto is_same = [](const lang::Statement* a, const lang::Statement* b) {
      return exact_fingerprint(*a) == exact_fingerprint(*b);
    };
    const auto end = std::make_reverse_iterator(first);
    const auto [was, now] = std::mismatch(old.rbegin(), end, fresh.rbegin(), fresh.rend(), is_same);
    if (was == end) return;
    report(fresh_.place_of(now != fresh.rend() ? (*now)->span : lang::Span{}),
           "the top level is running, and goes on with its old code");
  }

  void check(const console::CodePatcher::LoadedFunction& loaded, std::string_view reason) {
    if (!checked_.insert(loaded.function).second) return;
    const OldVersion* version = version_of(*loaded.program);
    const SourceFunction* was = version ? source_of(version->outline, loaded.function) : nullptr;
    if (was == nullptr) return;
    const std::string name = name_in_message(*loaded.function);
    const Place old_place = version->outline.place_of(was->node->span);

    if (loaded.program->options.kind == script::ProgramKind::snippet) {
      if (!is_in_fresh_code(*was)) report(old_place, concat(name, reason));
    } else if (const auto match = version->matches.find(was); match != version->matches.end()) {
      const lang::Function& now = *match->second->node;
      if (exact_fingerprint(*was->node) == exact_fingerprint(now)) return;
      report(fresh_.place_of(now.span), concat(name, reason));
    } else if (!is_held_by_main_loop(loaded.function->name)) {
      report(old_place, name + " is deleted, but still in use");
    }
  }

  // A function of an earlier patch has lost its surroundings, so it is looked for by its code
  // alone.
  bool is_in_fresh_code(const SourceFunction& was) const {
    const std::vector<SourceFunction>& all = fresh_.functions();
    return std::any_of(all.begin(), all.end(), [&](const SourceFunction& now) {
      return now.fingerprint == was.fingerprint &&
             lang::fingerprint(*now.node) == lang::fingerprint(*was.node);
    });
  }

  // The main loop holds on to these callbacks, but looks them up afresh before each call.
  static bool is_held_by_main_loop(std::string_view name) {
    return name == "_init" || name == "_update" || name == "_draw";
  }

  // Several old versions of one function give one report.
  void report(Place place, std::string message) {
    const auto is_same = [&](const Error& known) {
      return known.place == place && known.message == message;
    };
    if (std::none_of(found_.begin(), found_.end(), is_same)) {
      found_.push_back({std::move(place), std::move(message)});
    }
  }

  const std::deque<OldVersion>& versions_;
  const Outline& fresh_;
  std::set<const script::Function*> checked_;
  std::vector<Error> found_;
};

}  // namespace

OldVersion::OldVersion(script::SharedProgram program, const Outline& fresh)
    : outline(std::move(program)) {
  if (outline.program()->options.kind == script::ProgramKind::cart) {
    matches = match_functions(outline, fresh);
  }
}

std::vector<Error> find_stale_code(console::Console& console,
                                   const std::deque<OldVersion>& versions, const Outline& fresh) {
  return StaleCodeFinder(versions, fresh).run(console);
}

}  // namespace cantrip::devtools
