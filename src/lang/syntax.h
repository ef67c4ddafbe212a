#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/fixed.h"
#include "base/result.h"
#include "lang/lexer.h"
#include "lang/pool.h"

// The syntax tree. Short forms are spelt out: `if (a) b()` is an If, and `?a` a call of `print`.
namespace cantrip::syntax {

// A part of Source::text.
struct Span {
  int begin = 0;
  int end = 0;
  int line = 0;  // where an error in the node is reported
};

enum class Kind {
  // Expressions
  nil,
  boolean,
  number,
  string,
  vararg,
  function,
  table,
  binary,
  unary,
  group,
  name,
  index,
  call,
  // Statements
  declaration,
  local_function,
  assignment,
  compound_assignment,
  call_statement,
  do_block,
  while_loop,
  repeat_loop,
  if_chain,
  numeric_for,
  generic_for,
  return_statement,
  break_statement,
  goto_statement,
  label,
};

struct Node {
  explicit Node(Kind node_kind) : kind(node_kind) {}
  virtual ~Node() = default;

  // The node as a T, or null if it is something else.
  template <typename T>
  const T* as() const {
    return kind == T::own_kind ? static_cast<const T*>(this) : nullptr;
  }

  Kind kind;
  Span span;
};

struct Expression : Node {
  using Node::Node;
};
struct Statement : Node {
  using Node::Node;
};

template <typename Base, Kind Which>
struct NodeOf : Base {
  static constexpr Kind own_kind = Which;
  NodeOf() : Base(Which) {}
};

using Expressions = std::vector<const Expression*>;
using Block = std::vector<const Statement*>;

// One declaration of a local variable, a parameter or a loop variable.
struct Local {
  std::string name;
  Span span;              // empty for the implicit `self`
  bool captured = false;  // an inner function uses it
  bool assigned = false;  // it is the target of an assignment after its declaration
  Span scope;             // the code from which it is visible
};
using Locals = std::vector<const Local*>;

enum class BinaryOperator {
  add,
  subtract,
  multiply,
  divide,
  floor_divide,
  modulo,
  power,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_logical,
  rotate_left,
  rotate_right,
  concat,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_and,
  logical_or,
};
enum class UnaryOperator { negate, bit_not, peek, peek2, peek4, length, logical_not };

struct Nil : NodeOf<Expression, Kind::nil> {};
struct Boolean : NodeOf<Expression, Kind::boolean> {
  bool value = false;
};
struct Number : NodeOf<Expression, Kind::number> {
  Fixed value;
};
struct String : NodeOf<Expression, Kind::string> {
  std::string value;
};
struct Vararg : NodeOf<Expression, Kind::vararg> {};

struct Function : NodeOf<Expression, Kind::function> {
  std::string name;   // "a.b:c" in `function a.b:c()`, "f" in `f=function()`; else empty
  Locals parameters;  // `self` first, in a method
  bool is_vararg = false;
  Block body;
  int last_line = 0;
};

struct Table : NodeOf<Expression, Kind::table> {
  struct Field {
    const Expression* key = nullptr;  // null in a positional field, a String in `name=value`
    const Expression* value = nullptr;
  };
  std::vector<Field> fields;
};

struct Binary : NodeOf<Expression, Kind::binary> {
  BinaryOperator op{};
  const Expression* left = nullptr;
  const Expression* right = nullptr;
};

struct Unary : NodeOf<Expression, Kind::unary> {
  UnaryOperator op{};
  const Expression* operand = nullptr;
};

// Brackets, which cut a call or `...` down to one value.
struct Group : NodeOf<Expression, Kind::group> {
  const Expression* inner = nullptr;
};

// The predeclared API locals and the chunk's own _ENV have no Local: they are free names here.
struct Name : NodeOf<Expression, Kind::name> {
  std::string name;
  const Local* local = nullptr;        // null for a free name
  const Local* environment = nullptr;  // for a free name, the local _ENV in scope, if any
};

// `a[b]`, and `a.b` with a String as its key.
struct Index : NodeOf<Expression, Kind::index> {
  const Expression* object = nullptr;
  const Expression* key = nullptr;
};

struct Call : NodeOf<Expression, Kind::call> {
  const Expression* callee = nullptr;  // the object, in a method call
  const String* method = nullptr;
  Expressions arguments;
};

// `local a, b = c, d`
struct Declaration : NodeOf<Statement, Kind::declaration> {
  Locals locals;
  Expressions values;
};

struct LocalFunction : NodeOf<Statement, Kind::local_function> {
  const Local* local = nullptr;
  const Function* function = nullptr;
};

// Also `function a.b() end`. Each target is a Name or an Index.
struct Assignment : NodeOf<Statement, Kind::assignment> {
  Expressions targets;
  Expressions values;
};

struct CompoundAssignment : NodeOf<Statement, Kind::compound_assignment> {
  BinaryOperator op{};
  const Expression* target = nullptr;
  const Expression* value = nullptr;
};

struct CallStatement : NodeOf<Statement, Kind::call_statement> {
  const Call* call = nullptr;
};
struct Do : NodeOf<Statement, Kind::do_block> {
  Block body;
};

struct While : NodeOf<Statement, Kind::while_loop> {
  const Expression* condition = nullptr;
  Block body;
};

struct Repeat : NodeOf<Statement, Kind::repeat_loop> {
  Block body;
  const Expression* condition = nullptr;
};

struct If : NodeOf<Statement, Kind::if_chain> {
  struct Clause {
    const Expression* condition = nullptr;  // null in the `else`
    Block body;
  };
  std::vector<Clause> clauses;
};

struct NumericFor : NodeOf<Statement, Kind::numeric_for> {
  const Local* counter = nullptr;
  const Expression* start = nullptr;
  const Expression* limit = nullptr;
  const Expression* step = nullptr;  // may be null
  Block body;
};

struct GenericFor : NodeOf<Statement, Kind::generic_for> {
  Locals locals;
  Expressions values;
  Block body;
};

struct Return : NodeOf<Statement, Kind::return_statement> {
  Expressions values;
};
struct Break : NodeOf<Statement, Kind::break_statement> {};
struct Label : NodeOf<Statement, Kind::label> {
  std::string name;
};

// The parser has checked that the jump is allowed.
struct Goto : NodeOf<Statement, Kind::goto_statement> {
  std::string name;
  const Label* target = nullptr;
};

// "a.b.c" for that expression, "c" for `f().c`, and empty for one that does not end in a name.
std::string dotted_name(const Expression& expression);

// Blocks and expressions nest as deeply as in Lua. Chains such as `a+b+c` and `a.b.c` add to the
// height of the tree as well, and can be as long as PICO-8's token limit allows.
inline constexpr int max_nesting = 200;
inline constexpr int max_height = 4200;

// Owns its nodes side by side, so that freeing a deep tree does not recurse.
struct Tree {
  const Function* main = nullptr;                // the top level, as a vararg function
  std::vector<std::string> assigned_free_names;  // sorted, each once
  std::vector<int> short_form_ends;  // where each token begins whose line break ends a short form
  LexOptions lex_options;            // which give the tokens that the tree was made from
  std::vector<Error> tolerated;      // what today's PICO-8 rejects in this code
  Pool<Node> nodes;
  std::vector<std::unique_ptr<Local>> locals;  // in the order of the code

  template <typename T>
  std::vector<const T*> every() const {
    std::vector<const T*> found;
    for (const Node* node : nodes) {
      if (const T* match = node->as<T>()) found.push_back(match);
    }
    return found;
  }
};

}  // namespace cantrip::syntax
