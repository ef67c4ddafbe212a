#pragma once

#include <optional>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "lang/scopes.h"
#include "lang/syntax.h"
#include "lang/token_reader.h"

namespace cantrip::lang {

struct ParseResult {
  Tree tree;
  std::vector<Repair> repairs;  // changes to the tokens that may give a better tree
};

// This is the recursive descent behind parser.h, with one function for each rule of the grammar.
// Every rule returns a node, even after an error, and every loop takes at least one token a turn.
//
// Unlike Lua, PICO-8 gives line breaks a meaning, in three shorthands: `if (a) b()`, `while (a)
// b()` and `?a`. Each ends with its row. A statement that has begun on that row may still run on to
// the next, as `if (a) b=1+` does, and brackets suspend the rule altogether.
class Parser {
 public:
  Parser(const Source& source, Tokens tokens, uint8_t revision)
      : reader_(source, std::move(tokens)), scopes_(reader_), revision_(revision) {}

  ParseResult program();

 private:
  // What the end of a line means in the innermost construct.
  enum class LineEnd {
    nothing,
    may_end,  // in a shorthand statement, it ends whatever could end there
    ends,     // in a `?` that is used as a value, nothing on the next line continues an argument
  };

  // A Nesting counts one level of recursion for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser);
    ~Nesting();
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    Parser& parser_;
    int outer_height_;
  };

  // parser.cpp
  template <typename T>
  T* make(const Token& token) {
    T* node = tree_.nodes.make<T>();
    node->span = token.span();
    return node;
  }
  template <typename T>
  T* finish(T* node) {
    node->span.end = reader_.end_of_node();
    return node;
  }
  // Makes a node whose leftmost child, `first`, has already been parsed, as `a` has in `a+b`.
  template <typename T>
  T* start_chained(const Expression* first) {
    T* node = make<T>(reader_.next());
    node->span.begin = first->span.begin;
    return node;
  }
  // Finishes a node from start_chained(). A chain such as `a+b+c` is parsed by a loop, so Nesting
  // does not see that it deepens the tree.
  template <typename T>
  T* finish_chained(T* node) {
    grow();
    return finish(node);
  }
  void grow();
  Local* make_local(std::string_view name, Span span);
  Local* new_local();
  void mark_assigned(const Expression* target);
  bool shorthand_ends_here() const {
    return line_end_ != LineEnd::nothing && reader_.at_line_start();
  }
  bool value_ends_here() const { return line_end_ == LineEnd::ends && reader_.at_line_start(); }

  // statements.cpp
  bool sees_block_end() const;
  Block statements(std::optional<int> shorthand_row);
  Block scoped_block(std::optional<int> shorthand_row = std::nullopt);
  Block loop_body(const std::vector<Local*>& variables, std::optional<int> shorthand_row);
  const Statement* statement();
  std::optional<int> row_if_shorthand(const Token& condition_start) const;
  void close_statement(const Token& keyword, std::optional<int> shorthand_row, bool is_empty);
  const Statement* if_statement();
  const Statement* while_statement();
  const Statement* repeat_statement();
  const Statement* do_statement();
  const Statement* for_statement();
  const Statement* function_statement();
  const Statement* local_statement();
  const Expression* old_compound_value(const Token& variable);
  const Statement* return_statement();
  const Statement* break_statement();
  const Statement* goto_statement();
  const Statement* label_statement();
  const Statement* error_statement();
  const Statement* call_statement(const Call* call);
  const Statement* expression_statement();
  const Statement* assignment(const Token& first, const Expression* target);
  void name_function(const Expression* value, std::string_view name);

  // expressions.cpp
  static BinaryOperator compound_operator(const Token& token);
  bool sees_expression() const;
  bool accept_missing_comma(const Token& opener, TokenKind closer);
  const Expression* missing_expression();
  Expressions expression_list();
  const Expression* expression(int min_precedence = 1);
  const Expression* operand();
  const Expression* suffixed();
  const Expression* primary();
  const Name* name(const Token& token, std::string_view text);
  const String* string();
  const String* name_as_string();
  const Expression* field(const Expression* object);
  const Expression* bracketed(TokenKind closer);
  const Expression* call(const Expression* callee);
  void argument_list(Call& node);
  const Call* print_shorthand(LineEnd line_end);
  const Expression* table();
  const Expression* function_value();
  Function* function(const Token& keyword, bool is_method);
  void parameter_list(Function& node, bool is_method);

  TokenReader reader_;
  Scopes scopes_;
  Tree tree_;
  std::unordered_set<std::string_view> assigned_free_names_;
  Function* latest_function_ = nullptr;
  uint8_t revision_;
  LineEnd line_end_ = LineEnd::nothing;
  int depth_ = 0;   // how many Nestings are alive
  int height_ = 0;  // the distance from the root to the deepest node of the innermost Nesting
};

}  // namespace cantrip::lang
