// Joins assignments, which saves an `=` each time: `a=1 b=2` becomes `a,b=1,2`.
//
// Lua evaluates all the values before it stores any, and it stores from right to left. So where the
// order of the stores matters, the statements are joined the other way round: `t.x=1 t.y=2` becomes
// `t.y,t.x=2,1`, which still adds `x` to the table first.

#include <algorithm>

#include "lang/minify/effects.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

constexpr size_t most_statements_to_look_back = 24;

bool is_mergeable(const Term& statement) {
  return (statement.is(Form::assignment) || statement.is(Form::declaration)) &&
         !defines_function(statement);
}

bool ends_in_nil(const Term& statement) { return statement.values().back()->is(Form::nil); }

void append(Term& to, const Term& from) {
  to.targets().insert(to.targets().end(), from.targets().begin(), from.targets().end());
  to.values().insert(to.values().end(), from.values().begin(), from.values().end());
}

// The printer leaves out the nils at the end of a list.
void move_nils_last(const Term& declaration) {
  Terms& targets = declaration.targets();
  Terms& values = declaration.values();
  if (!declaration.has_value_for_each_target()) return;
  for (size_t n = 0, front = 0; n < values.size(); ++n) {
    if (targets[n]->variable->keeps_name) return;
    if (values[n]->is(Form::nil)) continue;
    std::swap(targets[front], targets[n]);
    std::swap(values[front++], values[n]);
  }
}

class Merger {
 public:
  explicit Merger(Program& program) : program_(program) {}

  void visit(Term& term, int locals, bool is_in_loop) {
    if (term.is(Form::function)) {
      constexpr int predeclared_locals = 58;
      locals = count_locals(term) + (&term == program_.main ? predeclared_locals : 0);
      is_in_loop = false;
    }
    for (Term* part : term.parts) visit(*part, locals, is_in_loop || term.is_loop());
    if (!term.is(Form::block)) return;
    // A target can take three of Lua's 250 registers, and the values need some to work in.
    const int most_targets = std::clamp((180 - locals) / 3, 2, 40);
    // A joined assignment takes a cycle more for each value, which a loop would multiply.
    merge_in(term.parts, is_in_loop ? 0 : most_targets);
  }

 private:
  struct Entry {
    Term* statement;
    Effects effects;
  };

  void merge_in(Terms& statements, size_t most_targets) {
    std::vector<Entry> kept;
    for (Term* statement : statements) {
      Entry entry{statement, effects_of(program_, *statement)};
      if (!is_mergeable(*statement) || !move_into_earlier(entry, kept, most_targets)) {
        kept.push_back(std::move(entry));
      }
    }
    statements.clear();
    for (const Entry& entry : kept) {
      if (entry.statement->is(Form::declaration)) move_nils_last(*entry.statement);
      statements.push_back(entry.statement);
    }
  }

  bool move_into_earlier(const Entry& entry, std::vector<Entry>& kept, size_t most_targets) {
    Term& later = *entry.statement;
    if (later.stays_apart) return false;
    const size_t reach = std::min(kept.size(), most_statements_to_look_back);
    for (size_t back = 1; back <= reach; ++back) {
      Entry& other = kept[kept.size() - back];
      Term& earlier = *other.statement;
      if (earlier.form == later.form && is_mergeable(earlier) &&
          (later.is(Form::declaration) ? join_declarations(earlier, later, entry.effects)
                                       : join_assignments(earlier, later, most_targets))) {
        other.effects.add(entry.effects);
        return true;
      }
      if (earlier.stays_apart || !commute(program_, other.effects, entry.effects)) break;
    }
    return false;
  }

  static bool join_declarations(Term& first, const Term& second, const Effects& of_second) {
    const auto is_needed = [&](const Term* name) {
      return name->variable->keeps_name || of_second.reads.contains(name->variable);
    };
    const bool would_spell_nil =
        !second.has_value_for_each_target() && has_statement(first.values(), Form::nil);
    if (!first.has_value_for_each_target() || would_spell_nil ||
        std::any_of(first.targets().begin(), first.targets().end(), is_needed)) {
      return false;
    }
    append(first, second);
    return true;
  }

  struct Steps {
    Effects locate;
    Effects evaluate;
    Effects store;
  };
  Steps steps_of(const Term& statement) const {
    return {effects_of_locating(program_, statement.targets()),
            effects_of(program_, *statement.parts[1]),
            effects_of_storing(program_, statement.targets())};
  }

  bool join_assignments(Term& first, Term& second, size_t most_targets) const {
    if (first.targets().size() + second.targets().size() > most_targets) return false;
    const Steps a = steps_of(first);
    const Steps b = steps_of(second);
    const auto can_swap = [this](const Effects& x, const Effects& y) {
      return commute(program_, x, y);
    };
    if (!can_swap(a.store, b.locate) || !can_swap(a.store, b.evaluate) ||
        !can_swap(a.evaluate, b.locate) || !can_swap(a.locate, b.store)) {
      return false;
    }
    const bool can_follow = first.has_value_for_each_target() && can_swap(a.store, b.store);
    const bool can_lead = second.has_value_for_each_target() && can_swap(a.locate, b.locate) &&
                          can_swap(a.locate, b.evaluate) && can_swap(a.evaluate, b.evaluate);
    const bool would_spell_nil = ends_in_nil(first) && !ends_in_nil(second);
    if (can_lead && (!can_follow || would_spell_nil)) {
      append(second, first);
      first.parts = second.parts;
    } else if (can_follow) {
      append(first, second);
    }
    return can_lead || can_follow;
  }

  Program& program_;
};

}  // namespace

void merge_assignments(Program& program) { Merger(program).visit(*program.main, 0, false); }

}  // namespace cantrip::lang::minifier
