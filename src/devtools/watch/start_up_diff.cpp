#include "devtools/watch/start_up_diff.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "api/api.h"
#include "base/concat.h"
#include "base/p8scii.h"
#include "devtools/watch/pairing.h"
#include "session/format_text.h"

// Each step of the fresh version is either kept, because the old version had the same step, or new.
// Each step of the old version is either kept or gone. An edited step is one gone and one new.
//
// The heap now holds what the kept and the gone steps did. For it to hold what the kept and the new
// ones would have done, three things have to be true, and whatever breaks one is reported:
//
//   1. A kept step would do the same again. It calls no edited function, and neither reads nor
//      overwrites what is written by a step that comes before it in only one of the versions.
//   2. A new step finds things as they would have been at its place, although it runs last.
//   3. What a gone step wrote has been overwritten.
namespace cantrip::devtools {
namespace {

using TargetKey = std::tuple<const std::vector<std::string>&, const int&>;

TargetKey target_key(const StartUpStep& step) { return {step.target.path, step.generation}; }

std::map<TargetKey, const StartUpStep*> last_assignments(const StartUpSteps& steps) {
  std::map<TargetKey, const StartUpStep*> last;
  for (const StartUpStep& step : steps) {
    if (!step.is_action()) last[target_key(step)] = &step;
  }
  return last;
}

FunctionNumbers number_functions(const Outline& old, const Outline& fresh,
                                 const FunctionMatches& matches) {
  FunctionNumbers numbers;
  for (const Outline* outline : {&old, &fresh}) {
    for (const SourceFunction& function : outline->functions()) {
      numbers.emplace(function.node, static_cast<int>(numbers.size()));
    }
  }
  for (const auto& [was, now] : matches) numbers[was->node] = numbers[now->node];
  return numbers;
}

// Returns what `earlier` writes that makes a difference to `later`, or null.
const Location* dependency(const StartUpStep& earlier, const StartUpStep& later) {
  if (const Location* read = first_overlap(earlier.effects.writes, later.effects.reads)) {
    return read;
  }
  // Two plain assignments under one variable have either different targets, or the same one, for
  // which the differ sees to it that the last one counts.
  const bool are_plain = !earlier.is_action() && !later.is_action() && !earlier.has_side_effects &&
                         !later.has_side_effects;
  if (are_plain && earlier.target.path.front() == later.target.path.front()) return nullptr;
  return first_overlap(earlier.effects.writes, later.effects.writes);
}

// Whether the target's table may be held by another variable too.
bool writes_through_alias(const StartUpStep& step) {
  const Locations& writes = step.target_effects.writes;
  return std::any_of(writes.begin(), writes.end(),
                     [&](const Location& write) { return write.variable != step.target.variable; });
}

class Differ {
 public:
  Differ(const Outline& old, const Outline& fresh, const FunctionMatches& matches,
         StartUpPhase phase)
      : old_outline_(old),
        fresh_outline_(fresh),
        numbers_(number_functions(old, fresh, matches)),
        old_reader_(old, numbers_, phase),
        fresh_reader_(fresh, numbers_, phase),
        old_(old_reader_.read()),
        fresh_(fresh_reader_.read()) {
    for (const auto& [was, now] : matches) {
      if (was->fingerprint != now->fingerprint || !has_same_inner_functions(*was, *now)) {
        edited_functions_.push_back(now->node);
      }
    }
    std::sort(edited_functions_.begin(), edited_functions_.end(),
              [](const auto* a, const auto* b) { return a->span.begin < b->span.begin; });
  }

  StartUpDiff run() {
    do {
      pair_steps();
    } while (split_edited_tables());

    for (const StartUpStep& step : fresh_) {
      if (is_kept(step) && !is_in_replaced_table(step)) {
        check_kept(step);
      } else {
        apply_new(step);
        new_so_far_.push_back(&step);
      }
    }
    for (const StartUpStep* step : gone_) remove(*step);
    return std::move(diff_);
  }

 private:
  bool is_kept(const StartUpStep& step) const { return old_of_.contains(&step); }

  bool has_same_inner_functions(const SourceFunction& was, const SourceFunction& now) const {
    const auto same = [this](const lang::Statement* a, const lang::Statement* b) {
      return fingerprint_with_numbers(*a, numbers_) == fingerprint_with_numbers(*b, numbers_);
    };
    const bool has_none = fresh_outline_.functions_in(now.node->span).size() <= 1;
    return has_none || std::equal(was.node->body.begin(), was.node->body.end(),
                                  now.node->body.begin(), now.node->body.end(), same);
  }

  void pair_steps() {
    count_generations(old_);
    count_generations(fresh_);
    Pairing<StartUpStep> same;
    for (const StartUpStep& step : old_) same.old.push_back(&step);
    for (const StartUpStep& step : fresh_) same.fresh.push_back(&step);
    same.pair_by([](const StartUpStep& step) {
      return std::tie(step.target.path, step.generation, step.fingerprint);
    });
    old_of_ = std::move(same.old_of);
    gone_ = std::move(same.old);

    // Of several assignments to one target, the last one shows. If another has become the last, as
    // when `x=1 x=2` loses its second half, then that one has to run again.
    old_last_ = last_assignments(old_);
    fresh_last_ = last_assignments(fresh_);
    for (const auto& [target, step] : fresh_last_) {
      if (!is_kept(*step) || old_of_[step] == old_last_[target]) continue;
      gone_.push_back(old_of_[step]);
      old_of_.erase(step);
    }
    std::sort(gone_.begin(), gone_.end());
  }

  // A table keeps the fields whose code has not changed. So where only named fields have been
  // edited, both versions of the step give way to a step for each field. Returns whether any did.
  bool split_edited_tables() {
    std::map<const StartUpStep*, StartUpSteps> parts;
    for (const auto& [target, now] : fresh_last_) {
      const auto was = old_last_.find(target);
      if (is_kept(*now) || was == old_last_.end()) continue;
      if (!std::binary_search(gone_.begin(), gone_.end(), was->second)) continue;
      StartUpSteps before = old_reader_.split_table(*was->second);
      StartUpSteps after = fresh_reader_.split_table(*now);
      if (before.empty() || after.empty() || before[0].fingerprint != after[0].fingerprint) {
        continue;
      }
      parts[was->second] = std::move(before);
      parts[now] = std::move(after);
    }
    if (parts.empty()) return false;
    for (StartUpSteps* steps : {&old_, &fresh_}) {
      StartUpSteps split;
      for (StartUpStep& step : *steps) {
        if (const auto found = parts.find(&step); found != parts.end()) {
          split.insert(split.end(), found->second.begin(), found->second.end());
        } else {
          split.push_back(std::move(step));
        }
      }
      *steps = std::move(split);
    }
    return true;
  }

  // A field of a table that has just been made again has to be set again, changed or not.
  bool is_in_replaced_table(const StartUpStep& step) const {
    std::vector<std::string> table = step.target.path;
    while (table.size() > 1) {
      table.pop_back();
      if (replaced_.contains(table)) return true;
    }
    return false;
  }

  // This is rule 1. A game loop is exempt, since it goes on to run with the new code and values.
  void check_kept(const StartUpStep& step) {
    if (step.is_game_loop) return;
    if (const std::string cause = changed_input(step); !cause.empty()) {
      leave_out(step, session::format_text("this has already run with the old {}", cause));
    } else if (has_changed_order(step)) {
      leave_out(step, "this has already run, in another order");
    }
    kept_so_far_.push_back(&step);
  }

  // Returns the name of something changed that the kept step depends on, or "".
  std::string changed_input(const StartUpStep& step) const {
    for (const StartUpStep* earlier : new_so_far_) {
      if (const Location* cause = dependency(*earlier, step)) return cause->describe();
    }
    const StartUpStep* was = old_of_.at(&step);
    for (const StartUpStep* gone : gone_) {
      if (gone > was) break;
      if (const Location* cause = dependency(*gone, *was)) return cause->describe();
    }
    for (const lang::Function* function : edited_functions_) {
      if (!step.effects.calls.contains(function)) continue;
      return function->name.empty() ? "code of a function that it calls"
                                    : concat('\'', p8scii_to_utf8(function->name), '\'');
    }
    return {};
  }

  // Whether the step has changed places with one that it matters to. Between two actions the order
  // always matters, since drawing and sound are not among their known effects.
  bool has_changed_order(const StartUpStep& step) {
    const StartUpStep* was = old_of_.at(&step);
    if (latest_kept_ == nullptr || was > latest_kept_) {
      latest_kept_ = was;
      return false;
    }
    return std::any_of(kept_so_far_.begin(), kept_so_far_.end(), [&](const StartUpStep* other) {
      return old_of_.at(other) > was &&
             ((step.is_action() && other->is_action()) || dependency(*other, step) != nullptr ||
              dependency(step, *other) != nullptr);
    });
  }

  void apply_new(const StartUpStep& step) {
    // Nothing tells which action a new one replaces, and beside that one it would do the same
    // twice.
    if (step.is_action() && has_gone_action()) {
      return leave_out(step, "this changes what has already run");
    }
    if (!step.can_run_alone) {
      return leave_out(step, "this cannot run apart from the code around it");
    }
    if (is_overwritten_later(step)) return;
    if (const Location* input = outdated_input(step)) {
      return leave_out(step,
                       session::format_text("this needs {} as it was before other code changed it",
                                            input->describe()));
    }
    diff_.patches.push_back({statement_for(fresh_outline_, step), step.span});
    if (step.is_action()) return;
    const auto was = old_last_.find(target_key(step));
    const bool has_set_another_table =
        was != old_last_.end() && is_in_replaced_table(step) && writes_through_alias(*was->second);
    if (has_set_another_table || (is_kept(step) && step.has_side_effects)) report_repeat(step);
    replaced_.insert(step.target.path);
  }

  bool has_gone_action() const {
    return std::any_of(gone_.begin(), gone_.end(),
                       [](const StartUpStep* step) { return step->is_action(); });
  }

  bool has_new_action() const {
    return std::any_of(new_so_far_.begin(), new_so_far_.end(),
                       [](const StartUpStep* step) { return step->is_action(); });
  }

  // Whether a kept step later sets the same target, so that this one must not.
  bool is_overwritten_later(const StartUpStep& step) const {
    if (step.is_action() || step.has_side_effects) return false;
    return std::any_of(&step + 1, fresh_last_.at(target_key(step)) + 1,
                       [&](const StartUpStep& later) {
                         return is_kept(later) && target_key(later) == target_key(step);
                       });
  }

  // This is rule 2. It returns something that the new step reads, and that has been written since
  // by a step that comes later or is gone. It returns null if there is nothing.
  const Location* outdated_input(const StartUpStep& step) const {
    if (step.effects.reads.empty()) return nullptr;
    for (const StartUpStep* later = &step + 1; later <= &fresh_.back(); ++later) {
      if (!is_kept(*later) || later->is_game_loop) continue;
      if (const Location* input = first_overlap(later->effects.writes, step.effects.reads)) {
        return input;
      }
    }
    for (const StartUpStep* gone : gone_) {
      const auto last = fresh_last_.find(target_key(*gone));
      const bool is_made_up_for = last != fresh_last_.end() && last->second < &step;
      // A gone action is reported by rule 3, and so is a side effect.
      if (is_made_up_for || gone->is_action()) continue;
      const Locations& writes =
          gone->value != nullptr ? gone->target_effects.writes : gone->effects.writes;
      if (const Location* input = first_overlap(writes, step.effects.reads)) return input;
    }
    return nullptr;
  }

  // This is rule 3. A deleted function is set to nil, before any other patch runs. One that stood
  // in for a function of the API stays, since nil would break its callers.
  void remove(const StartUpStep& gone) {
    const auto report = [&](std::string reason) {
      diff_.left_out.push_back({old_outline_.place_of(gone.span), std::move(reason)});
    };
    const auto last = fresh_last_.find(target_key(gone));
    if (gone.is_action()) {
      if (!has_new_action()) report("what was deleted here has already run");
    } else if (last != fresh_last_.end()) {
      if (gone.has_side_effects) report_repeat(*last->second);
    } else if (gone.is_function() && gone.can_run_alone &&
               api::find_api(gone.target.code) == nullptr) {
      diff_.patches.insert(diff_.patches.begin(), {gone.target.code + "=nil", {}});
    } else {
      report(session::format_text("'{}' is deleted, but keeps its value",
                                  p8scii_to_utf8(gone.target.code)));
    }
  }

  void report_repeat(const StartUpStep& step) {
    leave_out(step, "what the old code did here is not undone");
  }

  // A line is reported only once.
  void leave_out(const StartUpStep& step, std::string reason) {
    if (!reported_lines_.insert(fresh_outline_.line_of(step.span)).second) return;
    diff_.left_out.push_back({fresh_outline_.place_of(step.span), std::move(reason)});
  }

  const Outline& old_outline_;
  const Outline& fresh_outline_;
  const FunctionNumbers numbers_;
  StartUpReader old_reader_;
  StartUpReader fresh_reader_;
  std::vector<const lang::Function*> edited_functions_;

  // The steps lie in order, so comparing two pointers into one list tells which step comes first.
  StartUpSteps old_;
  StartUpSteps fresh_;
  std::map<const StartUpStep*, const StartUpStep*> old_of_;  // for each kept step
  std::vector<const StartUpStep*> gone_;
  std::map<TargetKey, const StartUpStep*> old_last_;
  std::map<TargetKey, const StartUpStep*> fresh_last_;

  std::vector<const StartUpStep*> new_so_far_;
  std::vector<const StartUpStep*> kept_so_far_;
  const StartUpStep* latest_kept_ = nullptr;     // the last in the old order of those so far
  std::set<std::vector<std::string>> replaced_;  // the targets that the patches so far will set
  std::set<int> reported_lines_;
  StartUpDiff diff_;
};

}  // namespace

StartUpDiff diff_start_up(const Outline& old, const Outline& fresh, const FunctionMatches& matches,
                          StartUpPhase phase) {
  return Differ(old, fresh, matches, phase).run();
}

}  // namespace cantrip::devtools
