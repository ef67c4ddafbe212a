#pragma once

#include <optional>
#include <string_view>
#include <unordered_set>

#include "lang/scopes.h"
#include "lang/syntax.h"
#include "lang/token_reader.h"

namespace cantrip::syntax {

// The recursive descent behind parse(). After an error every rule still returns a node, and the
// tree is thrown away.
class Grammar {
 public:
  Grammar(const Source& source, LexOptions options, uint8_t revision)
      : reader_(source, options), scopes_(reader_), revision_(revision) {
    tree_.lex_options = options;
  }

  Result<Tree> program();

 private:
  // What the end of a line means in the innermost construct.
  enum class LineEnd {
    nothing,
    may_end,  // in a short form or a `?` statement, it ends whatever could end there
    ends,     // in a `?` that is used as a value, nothing on the next line continues an argument
  };

  // One level of recursion, for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Grammar& grammar);
    ~Nesting();
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    Grammar& grammar_;
    int outer_height_;
  };

  // parser.cpp
  template <typename T>
  T* make(const Token& token) {
    T* node = tree_.nodes.make<T>();
    node->span = {token.begin, token.end, token.line};
    return node;
  }
  template <typename T>
  T* finish(T* node) {
    node->span.end = reader_.previous().end;
    return node;
  }
  // Makes a node that has `first` as its leftmost child, at the next token.
  template <typename T>
  T* extend(const Expression* first) {
    T* node = make<T>(reader_.next());
    node->span.begin = first->span.begin;
    return node;
  }
  // Ends a node made by extend(). Such chains deepen the tree without any recursion.
  template <typename T>
  T* finish_link(T* node) {
    grow();
    return finish(node);
  }
  void grow();
  Local* make_local(std::string_view name, Span span);
  Local* new_local();
  void mark_assigned(const Expression* target);
  bool short_form_ends_here() const {
    return line_end_ != LineEnd::nothing && reader_.at_line_start();
  }
  bool value_ends_here() const { return line_end_ == LineEnd::ends && reader_.at_line_start(); }
  void keep_line_end();

  // statements.cpp
  bool sees_block_end() const;
  Block statements(std::optional<int> short_row);
  Block scoped_block(std::optional<int> short_row = std::nullopt);
  Block loop_body(const std::vector<Local*>& variables, std::optional<int> short_row);
  const Statement* statement();
  std::optional<int> short_form_row(const Token& condition_start) const;
  void close_form(const Token& keyword, std::optional<int> short_row, bool is_empty);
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
  const Statement* call_statement(const Call* call);
  const Statement* expression_statement();
  const Statement* assignment(const Token& first, const Expression* target);
  void name_function(const Expression* value, std::string_view name);

  // expressions.cpp
  static BinaryOperator compound_operator(const Token& token);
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
  const Call* print_shorthand(LineEnd line_end);
  const Expression* table();
  Function* function(const Token& keyword, bool is_method);

  TokenReader reader_;
  Scopes scopes_;
  Tree tree_;
  std::unordered_set<std::string_view> assigned_free_names_;
  Function* latest_function_ = nullptr;
  uint8_t revision_;
  LineEnd line_end_ = LineEnd::nothing;
  int depth_ = 0;   // of the recursion
  int height_ = 0;  // from the root to the deepest node of the innermost Nesting
};

}  // namespace cantrip::syntax
