#include <array>
#include <utility>

#include "lang/grammar.h"

namespace cantrip::lang {
namespace {

using enum TokenKind;

constexpr int unary_precedence = 11;

struct Infix {
  BinaryOperator op{};
  int precedence = 0;  // 0 for a token that is no binary operator
};

constexpr auto infixes = [] {
  std::array<Infix, 256> table{};
  const auto set = [&table](TokenKind kind, BinaryOperator op, int precedence) {
    table[static_cast<uint8_t>(kind)] = {op, precedence};
  };
  set(kw_or, BinaryOperator::logical_or, 1);
  set(kw_and, BinaryOperator::logical_and, 2);
  set(equal, BinaryOperator::equal, 3);
  set(not_equal, BinaryOperator::not_equal, 3);
  set(less, BinaryOperator::less, 3);
  set(less_equal, BinaryOperator::less_equal, 3);
  set(greater, BinaryOperator::greater, 3);
  set(greater_equal, BinaryOperator::greater_equal, 3);
  set(bar, BinaryOperator::bit_or, 4);
  set(double_caret, BinaryOperator::bit_xor, 5);
  set(tilde, BinaryOperator::bit_xor, 5);
  set(ampersand, BinaryOperator::bit_and, 6);
  set(shift_left, BinaryOperator::shift_left, 7);
  set(shift_right, BinaryOperator::shift_right, 7);
  set(shift_right_logical, BinaryOperator::shift_right_logical, 7);
  set(rotate_left, BinaryOperator::rotate_left, 7);
  set(rotate_right, BinaryOperator::rotate_right, 7);
  set(double_dot, BinaryOperator::concat, 8);
  set(plus, BinaryOperator::add, 9);
  set(minus, BinaryOperator::subtract, 9);
  set(star, BinaryOperator::multiply, 10);
  set(slash, BinaryOperator::divide, 10);
  set(backslash, BinaryOperator::floor_divide, 10);
  set(percent, BinaryOperator::modulo, 10);
  set(caret, BinaryOperator::power, unary_precedence + 1);
  return table;
}();

std::optional<UnaryOperator> unary_operator(TokenKind kind) {
  // clang-format off
  switch (kind) {
    case minus: return UnaryOperator::negate;
    case tilde: return UnaryOperator::bit_not;
    case at: return UnaryOperator::peek;
    case percent: return UnaryOperator::peek2;
    case dollar: return UnaryOperator::peek4;
    case hash: return UnaryOperator::length;
    case kw_not: return UnaryOperator::logical_not;
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

BinaryOperator Parser::compound_operator(const Token& token) {
  return infixes[static_cast<uint8_t>(token.op)].op;
}

// Whether expression() would take at least one token.
bool Parser::sees_expression() const {
  switch (reader_.next().kind) {
    case invalid:
    case TokenKind::name:
    case number:
    case TokenKind::string:
    case kw_true:
    case kw_false:
    case kw_nil:
    case ellipsis:
    case open_paren:
    case open_brace:
    case question:
      return true;
    case kw_function:
      return reader_.kind_after_next() != TokenKind::name;
    default:
      return unary_operator(reader_.next().kind).has_value();
  }
}

// If a value follows an item of a list with no comma between, this reports it and the list goes on.
bool Parser::accept_missing_comma(const Token& opener, TokenKind closer) {
  if (!sees_expression() || !reader_.seems_inside(opener)) return false;
  reader_.fail_expecting_closer(opener, closer);
  return true;
}

// The node covers the gap in which the value should have been.
const Expression* Parser::missing_expression() {
  auto* node = make<ErrorExpression>(reader_.previous());
  node->span.begin = reader_.previous().end;
  node->span.end = reader_.next().begin;
  return node;
}

Expressions Parser::expression_list() {
  Expressions list;
  do {
    list.push_back(expression());
  } while (reader_.accept(comma));
  return list;
}

const Expression* Parser::expression(int min_precedence) {
  const Nesting nesting(*this);
  const Expression* left = operand();
  for (;;) {
    const auto [op, precedence] = infixes[static_cast<uint8_t>(reader_.next().kind)];
    if (precedence < min_precedence || value_ends_here()) return left;
    const bool groups_rightwards = op == BinaryOperator::concat || op == BinaryOperator::power;
    auto* node = start_chained<Binary>(left);
    reader_.take();
    node->op = op;
    node->left = left;
    node->right = expression(precedence + (groups_rightwards ? 0 : 1));
    left = finish_chained(node);
  }
}

const Expression* Parser::operand() {
  const Token& token = reader_.next();
  switch (token.kind) {
    case number: {
      auto* node = make<Number>(reader_.take());
      node->value = Fixed{token.value};
      return node;
    }
    case kw_true:
    case kw_false: {
      auto* node = make<Boolean>(reader_.take());
      node->value = token.kind == kw_true;
      return node;
    }
    case kw_nil:
      return make<Nil>(reader_.take());
    case TokenKind::string:
      return string();
    case ellipsis:
      if (!scopes_.function().is_vararg) {
        reader_.fail(token.span(), "'...' can be used only in a function that takes '...'");
      }
      return make<Vararg>(reader_.take());
    case open_brace:
      return table();
    case kw_function:
      return function_value();
    case question:
      return print_shorthand(revision_ >= 2 ? LineEnd::ends : LineEnd::may_end);
    default:
      break;
  }
  const std::optional<UnaryOperator> op = unary_operator(token.kind);
  if (!op) return suffixed();
  auto* node = make<Unary>(reader_.take());
  node->op = *op;
  node->operand = expression(unary_precedence);
  return finish(node);
}

const Expression* Parser::suffixed() {
  const Expression* result = primary();
  for (;;) {
    if (value_ends_here()) return result;
    switch (reader_.next().kind) {
      case dot:
        result = field(result);
        break;
      case open_bracket: {
        auto* node = start_chained<Index>(result);
        node->object = result;
        node->key = bracketed(close_bracket);
        result = finish_chained(node);
        break;
      }
      case open_paren:
        // Of all that may continue an expression, only a bracket could start a statement instead.
        if (shorthand_ends_here()) return result;
        [[fallthrough]];
      case colon:
      case open_brace:
      case TokenKind::string:
        result = call(result);
        break;
      default:
        return result;
    }
  }
}

const Expression* Parser::primary() {
  const Token& token = reader_.next();
  if (token.kind == open_paren) {
    auto* node = make<Group>(token);
    node->inner = bracketed(close_paren);
    return finish(node);
  }
  if (reader_.accept(TokenKind::name)) return name(token, reader_.text(token));
  reader_.fail_expecting("a value");
  return reader_.accept(invalid) ? make<ErrorExpression>(token) : missing_expression();
}

const Name* Parser::name(const Token& token, std::string_view text) {
  auto* node = make<Name>(token);
  node->name = text;
  scopes_.resolve(*node);
  return node;
}

const String* Parser::string() {
  auto* node = make<String>(reader_.next());
  node->value = reader_.take_string();
  return node;
}

const String* Parser::name_as_string() {
  const Token token = reader_.expect_name();
  auto* node = make<String>(token);
  node->is_name = true;
  node->value = reader_.text(token);
  return node;
}

const Expression* Parser::field(const Expression* object) {
  auto* node = start_chained<Index>(object);
  reader_.take();
  node->object = object;
  node->key = name_as_string();
  return finish_chained(node);
}

const Expression* Parser::bracketed(TokenKind closer) {
  const Token& opener = reader_.take();
  const LineEnd outer = std::exchange(line_end_, LineEnd::nothing);
  const Expression* inner = expression();
  line_end_ = outer;
  reader_.close_bracket(opener, closer);
  return inner;
}

const Expression* Parser::call(const Expression* callee) {
  auto* node = start_chained<Call>(callee);
  node->callee = callee;
  if (reader_.accept(colon)) node->method = name_as_string();
  if (reader_.sees(TokenKind::string) || reader_.sees(open_brace)) {
    node->arguments = {reader_.sees(open_brace) ? table() : string()};
    node->arguments_span = node->arguments.front()->span;
  } else if (reader_.expect(open_paren)) {
    argument_list(*node);
  }
  return finish_chained(node);
}

void Parser::argument_list(Call& node) {
  const Token& opener = reader_.previous();
  const LineEnd outer = std::exchange(line_end_, LineEnd::nothing);
  if (!reader_.sees(close_paren)) {
    do {
      node.arguments.push_back(expression());
    } while (reader_.accept(comma) || accept_missing_comma(opener, close_paren));
  }
  line_end_ = outer;
  const bool is_closed = reader_.close_bracket(opener, close_paren);
  const Token& closer = is_closed ? reader_.previous() : reader_.next();
  node.arguments_span = {opener.end, closer.begin, opener.line};
}

const Call* Parser::print_shorthand(LineEnd line_end) {
  const Token& mark = reader_.take();
  auto* node = make<Call>(mark);
  node->callee = name(mark, "print");
  node->is_shorthand = true;
  const LineEnd outer = std::exchange(line_end_, line_end);
  if (!reader_.at_line_start() && !sees_block_end()) {
    do {
      node->arguments.push_back(expression());
    } while (!reader_.at_line_start() && reader_.accept(comma));
  }
  line_end_ = outer;
  node->arguments_span = {mark.end, reader_.end_of_node(), mark.line};
  return finish(node);
}

const Expression* Parser::table() {
  const Token& opener = reader_.take();
  auto* node = make<Table>(opener);
  const LineEnd outer = std::exchange(line_end_, LineEnd::nothing);
  while (!reader_.sees(close_brace) && !reader_.sees(end_of_code)) {
    const Expression* key = nullptr;
    if (reader_.sees(open_bracket)) {
      key = bracketed(close_bracket);
    } else if (reader_.sees(TokenKind::name) && reader_.kind_after_next() == assign) {
      key = name_as_string();
    }
    if (key != nullptr) reader_.expect(assign);
    const Expression* value = expression();
    if (const String* label = key != nullptr ? key->as<String>() : nullptr) {
      name_function(value, label->value);
    }
    node->fields.push_back({key, value});
    const bool has_separator = reader_.accept(comma) || reader_.accept(semicolon);
    if (!has_separator && !accept_missing_comma(opener, close_brace)) break;
  }
  line_end_ = outer;
  reader_.close_bracket(opener, close_brace);
  return finish(node);
}

// A function with a name cannot be a value. If it starts a line, it is the next statement, and the
// line before it is unfinished.
const Expression* Parser::function_value() {
  const bool is_statement = reader_.at_line_start() && reader_.kind_after_next() == TokenKind::name;
  const Token& keyword = reader_.take();
  if (!is_statement) return function(keyword, false);
  reader_.expect(open_paren);
  reader_.put_back();
  return missing_expression();
}

Function* Parser::function(const Token& keyword, bool is_method) {
  auto* node = make<Function>(keyword);
  node->parameters_begin = reader_.next().begin;
  scopes_.open_function(*node);
  if (reader_.expect(open_paren)) parameter_list(*node, is_method);
  node->body = statements(std::nullopt);
  node->last_line = reader_.next().line;
  reader_.close_block(keyword, kw_end);
  scopes_.close_function(reader_.end_of_node());
  latest_function_ = node;
  return finish(node);
}

void Parser::parameter_list(Function& node, bool is_method) {
  const auto add_parameter = [&](Local* parameter) {
    scopes_.declare(*parameter);
    node.parameters.push_back(parameter);
  };
  const Token& opener = reader_.previous();
  if (is_method) add_parameter(make_local("self", {opener.begin, opener.begin, opener.line}));
  if (!reader_.sees(close_paren)) {
    do {
      node.is_vararg = reader_.accept(ellipsis);
      if (!node.is_vararg) add_parameter(new_local());
    } while (!node.is_vararg && reader_.accept(comma));
  }
  reader_.close_bracket(opener, close_paren);
}

}  // namespace cantrip::lang
