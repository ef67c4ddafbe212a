// Puts the body of a function that is called from one place in that place:
//
//   function f(a) g(a,a) end  f(1+x)     becomes     do local a=1+x g(a,a) end

#include <algorithm>
#include <utility>

#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

// These keep the result well inside Lua's limits on locals and on nesting.
constexpr int most_locals_after_inlining = 120;
constexpr int most_levels_after_inlining = 120;

class FunctionInliner {
 public:
  explicit FunctionInliner(Program& program) : program_(program) {}

  bool run() {
    visit(*program_.main, 0);
    return has_changed_;
  }

 private:
  struct Host {
    const Term* function;
    size_t first_local;  // in `in_scope_`
    int locals;
  };

  void declare(const Terms& names) {
    for (const Term* name : names) in_scope_.push_back(name->variable);
  }

  void visit(Term& term, int depth) {
    const size_t outer_locals = in_scope_.size();
    if (term.is(Form::function)) hosts_.push_back({&term, outer_locals, count_locals(term)});
    const bool has_body_scope =
        term.is(Form::function) || term.is(Form::numeric_for) || term.is(Form::generic_for);
    for (Term* part : term.parts) {
      if (has_body_scope && part == term.parts.back()) declare(term.targets());
      if (term.is(Form::block) && part->is(Form::call)) inline_call(*part, depth);
      // The condition after `until` is in the scope of the body, which may have declared an _ENV.
      const bool is_until = term.is(Form::repeat_loop) && part == term.parts[1];
      if (!is_until) visit(*part, depth + 1);
      if (part->is(Form::declaration)) declare(part->targets());
    }
    if (term.is(Form::function)) hosts_.pop_back();
    in_scope_.resize(outer_locals);
  }

  // Whether a local that cannot be renamed has the variable's name here.
  bool is_hidden(const Variable& variable) const {
    return std::any_of(in_scope_.begin(), in_scope_.end(), [&variable](const Variable* local) {
      return local != &variable && local->keeps_name && local->name == variable.name;
    });
  }

  // Whether each name in the function would mean the same here.
  bool fits_here(Term& function) const {
    const auto is_environment = [](const Variable* each) { return each->is_environment(); };
    if (std::any_of(in_scope_.begin(), in_scope_.end(), is_environment)) return false;
    std::set<const Variable*> own;
    return !contains(function, [&](const Term& term) {
      if (term.is(Form::function) || term.is(Form::declaration) || term.is(Form::numeric_for) ||
          term.is(Form::generic_for)) {
        for (const Term* name : term.targets()) own.insert(name->variable);
      }
      if (!term.is(Form::name) || own.contains(term.variable)) return false;
      if (is_hidden(*term.variable)) return true;
      if (!term.variable->is_local()) return term.is_in_environment;
      const auto found = std::find(in_scope_.begin(), in_scope_.end(), term.variable);
      // In `a+f()` an upvalue is read before the call, but a local is read after it.
      const bool stops_being_upvalue =
          static_cast<size_t>(found - in_scope_.begin()) >= hosts_.back().first_local;
      return found == in_scope_.end() || (stops_being_upvalue && !term.variable->uses.is_settled);
    });
  }

  void inline_call(Term& call, int depth) {
    if (!call.parts[0]->is(Form::name)) return;
    const Variable& callee = *call.parts[0]->variable;
    Term* function = callee.uses.value;
    if (!callee.uses.is_settled || callee.uses.reads != 1 || is_callback(callee.name) ||
        function == nullptr || !function->is(Form::function) || function->is_vararg) {
      return;
    }
    const bool is_recursive = std::any_of(
        hosts_.begin(), hosts_.end(), [&](const Host& host) { return host.function == function; });
    const bool returns = contains_directly(
        *function, [](const Term& term) { return term.is(Form::return_statement); });
    Terms arguments(call.parts.begin() + 1, call.parts.end());
    const int locals = hosts_.back().locals + count_locals(*function);
    if (is_recursive || returns || arguments.size() > function->targets().size() ||
        locals > most_locals_after_inlining ||
        depth + height(*function) > most_levels_after_inlining || !fits_here(*function)) {
      return;
    }

    hosts_.back().locals = locals;
    Terms parameters = std::exchange(function->targets(), {});
    call = {Form::block, std::exchange(function->parts[1]->parts, {})};
    has_changed_ = true;
    if (parameters.empty()) return;
    if (arguments.size() == parameters.size()) arguments.back()->results = Results::first;
    while (arguments.size() < parameters.size() &&
           (arguments.empty() || !arguments.back()->spreads())) {
      arguments.push_back(program_.make(Form::nil));
    }
    call.parts.insert(call.parts.begin(),
                      program_.make(Form::declaration, {program_.make(Form::list, parameters),
                                                        program_.make(Form::list, arguments)}));
  }

  Program& program_;
  std::vector<Host> hosts_;  // the functions around the term that is being visited
  std::vector<const Variable*> in_scope_;
  bool has_changed_ = false;
};

}  // namespace

bool inline_functions(Program& program) {
  return !program.metamethods.garbage && FunctionInliner(program).run();
}

}  // namespace cantrip::lang::minifier
