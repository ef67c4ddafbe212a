#include <array>
#include <utility>

#include "lang/grammar.h"

namespace cantrip::syntax {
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

BinaryOperator Grammar::compound_operator(const Token& token) {
  return infixes[static_cast<uint8_t>(token.op)].op;
}

Expressions Grammar::expression_list() {
  Expressions list;
  do {
    list.push_back(expression());
  } while (reader_.accept(comma));
  return list;
}

const Expression* Grammar::expression(int min_precedence) {
  const Nesting nesting(*this);
  const Expression* left = operand();
  for (;;) {
    const auto [op, precedence] = infixes[static_cast<uint8_t>(reader_.next().kind)];
    if (precedence < min_precedence || value_ends_here()) return left;
    const bool groups_rightwards = op == BinaryOperator::concat || op == BinaryOperator::power;
    auto* node = extend<Binary>(left);
    reader_.take();
    node->op = op;
    node->left = left;
    node->right = expression(precedence + (groups_rightwards ? 0 : 1));
    left = finish_link(node);
  }
}

const Expression* Grammar::operand() {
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
        reader_.fail(token.begin, "'...' can be used only in a function that takes '...'");
      }
      return make<Vararg>(reader_.take());
    case open_brace:
      return table();
    case kw_function:
      return function(reader_.take(), false);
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

const Expression* Grammar::suffixed() {
  const Expression* result = primary();
  for (;;) {
    if (value_ends_here()) return result;
    switch (reader_.next().kind) {
      case dot:
        result = field(result);
        break;
      case open_bracket: {
        auto* node = extend<Index>(result);
        node->object = result;
        node->key = bracketed(close_bracket);
        result = finish_link(node);
        break;
      }
      case open_paren:
        // Of all that may continue an expression, only a bracket could start a statement instead.
        if (short_form_ends_here()) return result;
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

const Expression* Grammar::primary() {
  const Token& token = reader_.next();
  if (token.kind == open_paren) {
    auto* node = make<Group>(token);
    node->inner = bracketed(close_paren);
    return finish(node);
  }
  if (reader_.accept(TokenKind::name)) return name(token, reader_.text(token));
  reader_.fail_expecting("a value");
  return make<Nil>(token);
}

const Name* Grammar::name(const Token& token, std::string_view text) {
  auto* node = make<Name>(token);
  node->name = text;
  scopes_.resolve(*node);
  return node;
}

const String* Grammar::string() {
  auto* node = make<String>(reader_.next());
  node->value = reader_.take_string();
  return node;
}

const String* Grammar::name_as_string() {
  const Token& token = reader_.expect(TokenKind::name);
  auto* node = make<String>(token);
  node->value = reader_.text(token);
  return node;
}

const Expression* Grammar::field(const Expression* object) {
  auto* node = extend<Index>(object);
  reader_.take();
  node->object = object;
  node->key = name_as_string();
  return finish_link(node);
}

const Expression* Grammar::bracketed(TokenKind closer) {
  const Token& opener = reader_.take();
  const LineEnd outer = std::exchange(line_end_, LineEnd::nothing);
  const Expression* inner = expression();
  line_end_ = outer;
  reader_.close_bracket(opener, closer);
  return inner;
}

const Expression* Grammar::call(const Expression* callee) {
  auto* node = extend<Call>(callee);
  node->callee = callee;
  if (reader_.accept(colon)) node->method = name_as_string();
  if (reader_.sees(TokenKind::string)) {
    node->arguments = {string()};
  } else if (reader_.sees(open_brace)) {
    node->arguments = {table()};
  } else {
    const Token& opener = reader_.expect(open_paren);
    const LineEnd outer = std::exchange(line_end_, LineEnd::nothing);
    if (!reader_.sees(close_paren)) node->arguments = expression_list();
    line_end_ = outer;
    reader_.close_bracket(opener, close_paren);
  }
  return finish_link(node);
}

const Call* Grammar::print_shorthand(LineEnd line_end) {
  const Token& mark = reader_.take();
  auto* node = make<Call>(mark);
  node->callee = name(mark, "print");
  const LineEnd outer = std::exchange(line_end_, line_end);
  if (!reader_.at_line_start() && !sees_block_end()) {
    do {
      node->arguments.push_back(expression());
    } while (!reader_.at_line_start() && reader_.accept(comma));
  }
  line_end_ = outer;
  if (reader_.at_line_start()) keep_line_end();
  return finish(node);
}

const Expression* Grammar::table() {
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
    if (!reader_.accept(comma) && !reader_.accept(semicolon)) break;
  }
  line_end_ = outer;
  reader_.close_bracket(opener, close_brace);
  return finish(node);
}

Function* Grammar::function(const Token& keyword, bool is_method) {
  auto* node = make<Function>(keyword);
  scopes_.open_function(*node);
  const auto add_parameter = [&](Local* parameter) {
    scopes_.declare(*parameter);
    node->parameters.push_back(parameter);
  };
  const Token& opener = reader_.expect(open_paren);
  if (is_method) add_parameter(make_local("self", {opener.begin, opener.begin, opener.line}));
  if (!reader_.sees(close_paren)) {
    do {
      node->is_vararg = reader_.accept(ellipsis);
      if (!node->is_vararg) add_parameter(new_local());
    } while (!node->is_vararg && reader_.accept(comma));
  }
  reader_.close_bracket(opener, close_paren);
  node->body = statements(std::nullopt);
  node->last_line = reader_.next().line;
  reader_.close_block(keyword, kw_end);
  scopes_.close_function();
  latest_function_ = node;
  return finish(node);
}

}  // namespace cantrip::syntax
