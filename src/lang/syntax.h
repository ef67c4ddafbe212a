#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/fixed.h"
#include "lang/arena.h"
#include "lang/lexer.h"
#include "lang/span.h"

// The syntax tree. PICO-8's shorthands have no nodes of their own: `if (a) b()` is an If, and `?a`
// is a Call of `print`.
//
// The tree of broken code has the same shape, so a tool needs few special cases. A missing value is
// an ErrorExpression, a missing name is an empty one, and a list may be empty where the grammar
// wants an item. A node that lacks its last part reaches to the next token, and so covers the
// cursor of someone who is still typing it.
namespace cantrip::lang {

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
  error_expression,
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
  error_statement,
};

struct Node {
  explicit Node(Kind node_kind) : kind(node_kind) {}
  virtual ~Node() = default;

  // Returns the node as a T, or null if it is something else.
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
  bool is_name = false;  // it has no quotes, like the `b` of `a.b`, `a:b()` and `{b=1}`
};
struct Vararg : NodeOf<Expression, Kind::vararg> {};

struct Function : NodeOf<Expression, Kind::function> {
  std::string name;   // "a.b:c" in `function a.b:c()`, "f" in `f=function()`; else empty
  Locals parameters;  // `self` first, in a method
  bool is_vararg = false;
  int parameters_begin = 0;  // a name before this offset belongs to the enclosing function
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

// A pair of brackets, which cuts a call or `...` down to one value.
struct Group : NodeOf<Expression, Kind::group> {
  const Expression* inner = nullptr;
};

// The predeclared API locals and the chunk's own _ENV have no Local: they are free names here.
struct Name : NodeOf<Expression, Kind::name> {
  std::string name;
  const Local* local = nullptr;        // null for a free name
  const Local* environment = nullptr;  // for a free name, the local _ENV in scope, if any
};

// `a[b]`, or `a.b`, whose key is a String.
struct Index : NodeOf<Expression, Kind::index> {
  const Expression* object = nullptr;
  const Expression* key = nullptr;
};

struct Call : NodeOf<Expression, Kind::call> {
  const Expression* callee = nullptr;  // the object, in a method call
  const String* method = nullptr;
  Expressions arguments;
  Span arguments_span;        // the text between the brackets, or after the `?`
  bool is_shorthand = false;  // it is written with `?`
};

// Stands for a value that is missing, or for an invalid token.
struct ErrorExpression : NodeOf<Expression, Kind::error_expression> {};

// `local a, b = c, d`
struct Declaration : NodeOf<Statement, Kind::declaration> {
  Locals locals;
  Expressions values;
};

struct LocalFunction : NodeOf<Statement, Kind::local_function> {
  const Local* local = nullptr;
  const Function* function = nullptr;
};

// `a, b.c = d, e`, and also `function a.b() end`. Each target is a Name or an Index.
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

struct Goto : NodeOf<Statement, Kind::goto_statement> {
  std::string name;
  const Label* target = nullptr;  // null only in broken code
};

// Code that is no statement, such as `player.` on a line of its own.
struct ErrorStatement : NodeOf<Statement, Kind::error_statement> {
  const Expression* expression = nullptr;  // null if the code is no expression either
};

// Returns "a.b.c" for that expression, "c" for `f().c`, and "" for one that does not end in a name.
std::string dotted_name(const Expression& expression);

// Blocks and expressions nest as deeply as in Lua. Chains such as `a+b+c` and `a.b.c` add to the
// height of the tree as well, and can be as long as PICO-8's token limit allows.
inline constexpr int max_nesting = 200;
inline constexpr int max_height = 4200;

// The tree keeps its nodes in an arena, so that freeing a deep one does not recurse.
struct Tree {
  const Function* main = nullptr;  // the top level, as a vararg function
  Arena<Node> nodes;
  std::vector<std::unique_ptr<Local>> locals;    // in the order of the code
  std::vector<std::string> assigned_free_names;  // sorted, each once

  std::vector<Token> tokens;  // the last one is end_of_code
  std::vector<Span> comments;

  // A line has at most one error. The first in the list is the one that stops the compiler.
  std::vector<SyntaxError> errors;
  // The first few things in the code that today's PICO-8 rejects, but that can be played.
  std::vector<SyntaxError> tolerated;

  // Returns the first token that begins at or after the offset.
  const Token& token_from(int offset) const;

  // Returns all nodes of one kind.
  template <typename T>
  std::vector<const T*> every() const {
    std::vector<const T*> found;
    for (const Node* node : nodes) {
      if (const T* match = node->as<T>()) found.push_back(match);
    }
    return found;
  }
};

}  // namespace cantrip::lang
