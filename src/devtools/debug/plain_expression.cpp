#include "devtools/debug/plain_expression.h"

#include <algorithm>

#include "api/api.h"
#include "base/concat.h"
#include "lang/parser.h"
#include "lua/table.h"
#include "script/operators.h"

namespace cantrip::devtools::debug {
namespace {

constexpr std::string_view return_keyword = "return ";

// A string in the code is not in the heap, so it can only be compared, or used as a key.
class PlainReader {
 public:
  using Reading = std::optional<lua::Value>;

  PlainReader(const console::Inspector& inspector, const std::vector<script::Variable>& locals)
      : inspector_(inspector), locals_(locals) {}

  Reading read(const lang::Expression& expression) const {
    if (expression.kind == lang::Kind::nil) return lua::Value{};
    if (const auto* truth = expression.as<lang::Boolean>()) {
      return lua::Value::boolean(truth->value);
    }
    if (const auto* number = expression.as<lang::Number>()) return number->value;
    if (const auto* group = expression.as<lang::Group>()) return read(*group->inner);
    if (const auto* name = expression.as<lang::Name>()) return variable(name->name);
    if (const auto* index = expression.as<lang::Index>()) return field(*index);
    if (const auto* operation = expression.as<lang::Unary>()) return unary(*operation);
    if (const auto* operation = expression.as<lang::Binary>()) return binary(*operation);
    return std::nullopt;
  }

 private:
  static bool is_plain(lua::Value value) { return script::metatable_of(value).is_nil(); }

  static Reading find(const std::vector<script::Variable>& variables, std::string_view name) {
    const auto found = std::find_if(variables.rbegin(), variables.rend(),
                                    [name](const auto& each) { return each.name == name; });
    return found == variables.rend() ? Reading() : found->get();
  }

  template <typename Key>
  static Reading look_up(lua::Value table, Key key) {
    const lua::Value value = script::raw_field(table, key);
    return !value.is_nil() || (table.is_table() && is_plain(table)) ? value : Reading();
  }

  Reading variable(std::string_view name) const {
    if (const Reading local = find(locals_, name)) return local;
    if (const Reading local = find(inspector_.top_locals(), name)) return local;
    if (name == "_ENV" || api::find_api(name) != nullptr) return std::nullopt;
    const Reading environment = find(locals_, "_ENV");
    const Reading value = look_up(environment.value_or(inspector_.globals()), name);
    return environment && value && value->is_nil() ? std::nullopt : value;
  }

  Reading field(const lang::Index& index) const {
    const Reading object = read(*index.object);
    if (!object) return std::nullopt;
    if (const auto* name = index.key->as<lang::String>()) {
      return look_up(*object, std::string_view(name->value));
    }
    const Reading key = read(*index.key);
    return key ? look_up(*object, *key) : std::nullopt;
  }

  Reading unary(const lang::Unary& operation) const {
    using enum lang::UnaryOperator;
    const Reading operand = read(*operation.operand);
    if (!operand) return std::nullopt;
    if (operation.op == logical_not) return lua::Value::boolean(!operand->is_true());
    if (operation.op == length && operand->is_table() && is_plain(*operand)) {
      return lua::Value::integer(lua::length(operand->table()));
    }
    if (!operand->is_number()) return std::nullopt;
    if (operation.op == negate) return -operand->number();
    if (operation.op != peek) return std::nullopt;
    return lua::Value::integer(inspector_.machine().ram.peek(operand->number().to_int()));
  }

  Reading binary(const lang::Binary& operation) const {
    using enum lang::BinaryOperator;
    const lang::BinaryOperator op = operation.op;
    const Reading left = read(*operation.left);
    if (!left) return std::nullopt;
    if (op == logical_and || op == logical_or) {
      return left->is_true() == (op == logical_or) ? left : read(*operation.right);
    }
    if (op == equal || op == not_equal) {
      const std::optional<bool> is_same = is_equal(*left, *operation.right);
      return is_same ? lua::Value::boolean(*is_same == (op == equal)) : Reading();
    }
    const Reading right = read(*operation.right);
    if (!right || !lua::Value::both_numbers(*left, *right) || op == concat) return std::nullopt;
    const Fixed a = left->number();
    const Fixed b = right->number();
    if (script::is_arithmetic(op)) return script::calculate(op, a, b);
    if (op == less || op == greater_equal) return lua::Value::boolean((a < b) == (op == less));
    return lua::Value::boolean((a > b) == (op == greater));
  }

  std::optional<bool> is_equal(lua::Value left, const lang::Expression& other) const {
    if (const auto* text = other.as<lang::String>()) {
      return left.is_string() && left.text() == text->value;
    }
    const Reading right = read(other);
    if (!right) return std::nullopt;
    if (lua::raw_equal(left, *right)) return true;
    return is_plain(left) || is_plain(*right) ? std::optional(false) : std::nullopt;
  }

  const console::Inspector& inspector_;
  const std::vector<script::Variable>& locals_;
};

}  // namespace

PlainExpression::PlainExpression(const std::string& code) : code_(code) {
  Result<lang::Tree> tree =
      lang::parse_to_play(Source::from_file("", concat(return_keyword, code)));
  if (!tree) return;
  tree_ = std::make_shared<const lang::Tree>(std::move(*tree));
  const auto* statement = tree_->main->body.front()->as<lang::Return>();
  if (statement != nullptr && statement->values.size() == 1) root_ = statement->values.front();
}

std::optional<lua::Value> PlainExpression::value(
    const console::Inspector& inspector, const std::vector<script::Variable>& locals) const {
  return root_ != nullptr ? PlainReader(inspector, locals).read(*root_) : std::nullopt;
}

std::string PlainExpression::code_of(const lang::Expression& part) const {
  return code_.substr(part.span.begin - return_keyword.size(), part.span.end - part.span.begin);
}

}  // namespace cantrip::devtools::debug
