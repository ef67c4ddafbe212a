#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.h"
#include "lang/syntax.h"

// The minifier's own copy of the syntax tree. Its nodes are all of one type and can be changed, so
// that a rewrite is a few assignments. It has no brackets and no shorthands, and a name points to
// its variable, so code can move without regard to spelling. The printer puts all that back.
namespace cantrip::lang::minifier {

struct Term;

// All fields of one name are one variable. If the cart mentions _ENV, any table may hold globals,
// and so a field and a global of one name are one variable too, of the kind `global`.
struct Variable {
  enum class Kind : uint8_t { local, global, field, label };

  // count_uses() works these out afresh before each rewrite.
  struct Uses {
    int reads = 0;
    int writes = 0;                     // a declaration is one
    int tests = 0;                      // reads that ask only whether it is true
    int prefixes = 0;                   // reads that call it or index it
    int recursions = 0;                 // reads inside a function that is assigned to it
    Term* value = nullptr;              // what the last write gives it, if that is one expression
    const Term* first_write = nullptr;  // an assignment that runs once, before any other use
    bool is_captured = false;
    bool is_aliased = false;   // it is also used as a field, or under a local _ENV
    bool is_settled = false;   // it is written once, before any read
    bool is_constant = false;  // every read gives `value`, which is a literal
  };

  Kind kind = Kind::local;
  std::string name;
  size_t number = 0;                      // its place in Program::variables
  const api::ApiFunction* api = nullptr;  // the function that this global holds at the start
  bool keeps_name = false;
  bool is_open = false;       // it may be read or written in ways that the code does not show
  bool is_top_level = false;  // a local of the outermost block
  bool is_hinted_constant = false;
  bool is_hinted_variable = false;
  std::string wanted_name;  // from a hint
  Uses uses;

  bool is_local() const { return kind == Kind::local; }
  bool is_environment() const { return name == "_ENV"; }
};

// The comments give each form's parts.
enum class Form : uint8_t {
  nil,
  boolean,
  number,
  string,
  key,           // the name of a field, as a string
  keyed_string,  // strings and keys, which are joined into one literal
  vararg,
  name,
  function,             // a list of names, a block
  table,                // values and pairs
  pair,                 // key, value
  binary,               // left, right
  unary,                // operand
  index,                // object, key
  call,                 // callee, arguments...; it is also a statement
  list,                 // any number
  block,                // statements; inside another block it is `do ... end`
  declaration,          // a list of names, a list of values
  assignment,           // a list of targets, a list of values
  compound_assignment,  // target, value
  while_loop,           // condition, block
  repeat_loop,          // block, condition
  if_chain,             // condition, block, condition, block..., and perhaps a last block
  numeric_for,          // a list of one name, a list of values, a block
  generic_for,          // a list of names, a list of values, a block
  return_statement,     // values
  break_statement,
  goto_statement,
  label,
};

// This says how many values a call or `...` gives. It travels with the term, so `f()` gets brackets
// if a rewrite moves it from the middle of a list to the end.
enum class Results : uint8_t {
  first,
  all,
  either,  // it makes no difference
};

using Terms = std::vector<Term*>;

struct Term {
  Form form = Form::nil;
  Terms parts;
  Variable* variable = nullptr;  // of a name, a key, a label or a goto
  BinaryOperator op{};
  UnaryOperator unary_op{};
  Fixed number;
  std::string text;
  std::string_view spelling;  // of a literal that is as the source has it
  Results results = Results::first;
  bool truth = false;
  bool is_vararg = false;          // of a function
  bool is_method = false;          // of a call or a function that is written with a colon
  bool is_shorthand = false;       // of a call that can be written with `?`
  bool is_in_environment = false;  // of a free name under a local _ENV
  bool stays_apart = false;        // of a statement that a hint keeps from being merged

  bool is(Form wanted) const { return form == wanted; }
  bool is(BinaryOperator wanted) const { return form == Form::binary && op == wanted; }
  bool is(UnaryOperator wanted) const { return form == Form::unary && unary_op == wanted; }
  bool is_literal() const { return form <= Form::string; }
  bool spreads() const { return results == Results::all; }
  bool is_loop() const;
  // These two are for the forms that begin with two lists. Where the source leaves targets without
  // a value, they have been given nil.
  Terms& targets() const { return parts[0]->parts; }
  Terms& values() const { return parts[1]->parts; }
  bool has_value_for_each_target() const { return targets().size() == values().size(); }
};

// The kinds of metamethod that the cart may have.
struct Metamethods {
  bool operators = false;
  bool comparisons = false;
  bool reads = false;    // an __index that may be a function
  bool writes = false;   // __newindex
  bool library = false;  // those that only API functions call, such as __tostring
  bool garbage = false;  // __mode and __gc, which show how long a value lives

  bool any() const { return operators || comparisons || reads || writes || library; }
};

struct Program {
  Term* main = nullptr;  // a function
  std::deque<Term> terms;
  std::deque<Variable> variables;
  // No field may be given one of these names, since the cart may use it as a key.
  std::set<std::string, std::less<>> reserved_keys;

  Metamethods metamethods;
  bool mentions_environment = false;
  bool catches_errors = false;    // it has coroutines, so it can go on after an error
  bool sees_key_order = false;    // it has pairs() or next()
  bool only_copies_keys = false;  // each use of those merely copies a table

  Term* make(Term term) { return &terms.emplace_back(std::move(term)); }
  Term* make(Form form, Terms parts = {}) { return make({form, std::move(parts)}); }
  Term* binary(BinaryOperator op, Term* left, Term* right) {
    return make({.form = Form::binary, .parts = {left, right}, .op = op});
  }
  Terms& statements() const { return main->parts[1]->parts; }
  // Returns null if the code has no such global.
  Variable* find_global(std::string_view name);
};

// Visits a term and then its parts. If `visit` returns false, the parts are skipped.
template <typename Visit>
void visit_down(Term& term, const Visit& visit) {
  if (!visit(term)) return;
  for (Term* part : term.parts) visit_down(*part, visit);
}

// Visits the parts of a term and then the term, which `visit` may replace.
template <typename Visit>
void visit_up(Term& term, const Visit& visit) {
  for (Term* part : term.parts) visit_up(*part, visit);
  visit(term);
}

// Whether the term or any inside it passes the test. The second leaves out inner functions.
template <typename Test>
bool contains(const Term& term, const Test& test) {
  if (test(term)) return true;
  for (const Term* part : term.parts) {
    if (contains(*part, test)) return true;
  }
  return false;
}
template <typename Test>
bool contains_directly(const Term& term, const Test& test) {
  if (test(term)) return true;
  for (const Term* part : term.parts) {
    if (!part->is(Form::function) && contains_directly(*part, test)) return true;
  }
  return false;
}

// Whether two expressions are written alike. Functions never are.
bool is_same(const Term& a, const Term& b);
int height(const Term& term);
// Returns how many registers the locals and loops of a function could take at most.
int count_locals(const Term& function);
// Whether the statement can be written as `function a.b()` or `local function a()`.
bool defines_function(const Term& statement);
// Whether one of the statements has this form.
bool has_statement(const Terms& statements, Form form);

bool is_identifier(std::string_view text);
bool is_callback(std::string_view name);
// Whether the console defines a global of this name, or looks for one.
bool is_known_to_console(std::string_view name);

}  // namespace cantrip::lang::minifier
