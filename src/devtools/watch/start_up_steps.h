#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "devtools/watch/effects.h"
#include "devtools/watch/outline.h"

namespace cantrip::devtools {

// A variable, or a field that is reached from one by constant keys.
struct AssignmentTarget {
  std::vector<std::string> path;  // the variable and then each key's fingerprint
  std::string_view variable;
  std::string code;  // such as `player.x`
};

// A step is one thing that a cart does as it starts. It is either an assignment to a fixed target,
// or an action, which is any other statement, such as a call or a loop.
struct StartUpStep {
  AssignmentTarget target;  // empty in an action
  // How often earlier steps have replaced the table that the target is in. In `o={} o.x=1 o={}
  // o.x=2` the targets have one path, but are different places.
  int generation = 0;
  std::string fingerprint;                  // of the value, or of the whole action
  lang::Span span;                          // likewise
  const lang::Expression* value = nullptr;  // null unless there is exactly one target and value
  Effects effects;
  Effects target_effects;  // the part of them that comes from the target and not from the value

  bool span_has_target = false;   // as in `function f() end`
  bool has_side_effects = false;  // evaluating the value writes something
  bool can_run_alone = true;      // it means the same when it is compiled by itself
  bool is_game_loop = false;      // it is part of a loop that takes the place of _update and _draw

  bool is_action() const { return target.path.empty(); }
  bool is_function() const { return value != nullptr && value->kind == lang::Kind::function; }
};
using StartUpSteps = std::vector<StartUpStep>;

// How far the running cart has come.
enum class StartUpPhase { top_level, init, over };

// The functions of two versions have the same number if they match. A step's fingerprint has these
// numbers in place of the functions' bodies.
using FunctionNumbers = std::map<const lang::Function*, int>;
std::string fingerprint_with_numbers(const lang::Node& node, const FunctionNumbers& numbers);

// The reader divides the start-up of one version of a program into steps.
class StartUpReader {
 public:
  // The outline and the numbers must outlive the reader.
  StartUpReader(const Outline& outline, const FunctionNumbers& numbers, StartUpPhase phase);

  // Returns the steps of the top level, and then those of _init if the cart has got to it.
  StartUpSteps read();

  // Splits `a={x=1,y=2}` or `a=class({x=1,y=2})` into a step that makes the table, the steps
  // `a.x=1` and `a.y=2`, and an action for the call, if there is one. The first step's fingerprint
  // covers all but the named fields. Returns no steps for any other assignment.
  StartUpSteps split_table(const StartUpStep& step);

 private:
  void read_statement(const lang::Statement& statement);
  void read_declaration(const lang::Declaration& declaration);
  void read_assignment(const lang::Assignment& assignment);
  void add_assignments(StartUpSteps targets, const lang::Expressions& values);
  void add_action(const lang::Statement& statement);
  void add(StartUpStep step);

  StartUpStep assignment_to(const lang::Local& local) const;
  std::optional<StartUpStep> assignment_to(const lang::Expression& target);
  AssignmentTarget target_for(const lang::Symbol& variable) const;
  AssignmentTarget field_of(AssignmentTarget table, const lang::Expression& key) const;
  StartUpStep with_value(StartUpStep step, const lang::Expression& value);
  bool is_constant(const lang::Expression& key) const;
  bool has_names_in_reach(lang::Span span) const;

  const Outline& outline_;
  const FunctionNumbers& numbers_;
  StartUpPhase phase_;
  const lang::Expression* init_;  // the value that _init is last given, if any
  EffectFinder effects_;
  std::set<const lang::Local*> reachable_locals_;
  StartUpSteps steps_;
  bool is_after_label_ = false;
};

// Sets each step's generation.
void count_generations(StartUpSteps& steps);

// Returns a statement that does the step and nothing else.
std::string statement_for(const Outline& outline, const StartUpStep& step);

}  // namespace cantrip::devtools
