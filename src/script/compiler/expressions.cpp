#include <algorithm>
#include <bit>

#include "script/compiler/generator.h"
#include "script/costs.h"
#include "script/operators.h"

namespace cantrip::script {
namespace {

using lang::Kind;

Operand number(Fixed value) { return {Operand::Kind::number, value.raw}; }

// Lua 5.2 keeps four significant bits of a constructor's sizes, and the result shows in pairs().
int constructor_size(int count) {
  const int dropped =
      std::max(0, static_cast<int>(std::bit_width(static_cast<unsigned>(count))) - 4);
  return (count + (1 << dropped) - 1) >> dropped << dropped;
}

}  // namespace

Operand Generator::evaluate(const Expression& expression, int hint) {
  const int mark = code().first_free();
  switch (expression.kind) {
    case Kind::nil:
      return {};
    case Kind::boolean:
      return {Operand::Kind::boolean, expression.as<lang::Boolean>()->value ? 1 : 0};
    case Kind::number:
      return number(expression.as<lang::Number>()->value);
    case Kind::string:
      return string(expression.as<lang::String>()->value);
    case Kind::group:
      return evaluate(without_brackets(expression), hint);
    case Kind::unary:
      return unary(*expression.as<lang::Unary>(), hint);
    case Kind::binary:
      return binary(*expression.as<lang::Binary>(), hint);
    case Kind::table:
      return table(*expression.as<lang::Table>());
    case Kind::function: {
      const int index = function(*expression.as<lang::Function>());
      const int reg = result_register(mark, hint);
      emit(Opcode::closure, reg, cost::usual, {.x = index});
      return Operand::reg(reg);
    }
    case Kind::name:
    case Kind::index: {
      const Variable source = variable(expression);
      if (source.kind == Variable::Kind::local) return Operand::reg(source.index);
      return load(source, result_register(mark, hint));
    }
    default:
      if (const auto* source = expression.as<lang::Call>()) {
        if (const std::optional<api::Api> api = primitive(*source)) {
          return apply_primitive(*api, *source, hint);
        }
      }
      return Operand::reg(push_many(expression, 1));
  }
}

int Generator::push(const Expression& expression) {
  const int reg = code().first_free();
  const Operand value = evaluate(expression);
  move(result_register(reg, anywhere), value);
  return reg;
}

int Generator::push_list(const lang::Expressions& values, int wanted) {
  const int first = code().first_free();
  const int count = static_cast<int>(values.size());
  const bool is_open = count > 0 && has_many_values(*values.back());
  for (int index = 0; index < (is_open ? count - 1 : count); ++index) push(*values[index]);
  if (wanted == all_values) {
    if (is_open) push_many(*values.back(), all_values);
    return is_open ? all_values : count;
  }
  if (is_open) {
    push_many(*values.back(), std::max(wanted - count + 1, 0));
  } else {
    // Lua clears a run of registers with one instruction.
    for (int index = count; index < wanted; ++index) {
      move(code().reserve(), {}, index == count ? cost::usual : cost::none);
    }
  }
  code().release_from(first + wanted);
  return wanted;
}

int Generator::push_many(const Expression& expression, int wanted) {
  if (const auto* source = expression.as<lang::Call>()) return call(*source, wanted);
  const int first = code().reserve(std::max(wanted, 0));
  emit(Opcode::vararg, first, cost::usual, {.wanted = static_cast<int16_t>(wanted)});
  return first;
}

bool Generator::has_many_values(const Expression& expression) {
  const auto* source = expression.as<lang::Call>();
  return source != nullptr ? !primitive(*source) : expression.kind == Kind::vararg;
}

void Generator::move(int destination, Operand value, std::optional<int> cycles) {
  if (value == Operand::reg(destination)) return;
  const bool is_dear = value.kind == Operand::Kind::nil || value.kind == Operand::Kind::boolean;
  emit(Opcode::move, destination, cycles.value_or(is_dear ? cost::usual : cost::move),
       {.b = value});
}

// Loading a constant here costs no cycles, because Lua 5.2 takes a constant operand wherever this
// is needed.
Operand Generator::in_register(Operand value) {
  if (value.is_register()) return value;
  const int reg = code().reserve();
  move(reg, value, cost::none);
  return Operand::reg(reg);
}

int Generator::result_register(int first_temporary, int hint) {
  code().release_from(first_temporary);
  return hint == anywhere ? code().reserve() : hint;
}

Operand Generator::unary(const lang::Unary& source, int hint) {
  const int mark = code().first_free();
  const Operand value = evaluate(*source.operand);
  if (value.is_number() && source.op == UnaryOperator::negate) return number(-Fixed{value.value});
  if (value.is_number() && source.op == UnaryOperator::bit_not) return number(~Fixed{value.value});
  const Operand operand = in_register(value);
  const int reg = result_register(mark, hint);
  code().line = source.span.line;
  emit(Opcode::unary, reg, cost::of(source.op),
       {.variant = static_cast<uint8_t>(source.op), .b = operand});
  return Operand::reg(reg);
}

Operand Generator::binary(const lang::Binary& source, int hint) {
  if (source.op == BinaryOperator::concat) return concat(push(*source.left), *source.right, hint);
  if (source.op >= BinaryOperator::logical_and) return logical(source);
  if (!is_arithmetic(source.op)) return comparison(source);
  const int mark = code().first_free();
  const Operand left = evaluate(*source.left);
  const Operand right = evaluate(*source.right);
  code().line = source.span.line;
  return arithmetic(source.op, left, right, mark, hint);
}

Operand Generator::arithmetic(BinaryOperator op, Operand left, Operand right, int mark, int hint) {
  if (left.is_number() && right.is_number()) {
    return number(calculate(op, Fixed{left.value}, Fixed{right.value}));
  }
  if (!left.is_number()) left = in_register(left);
  if (!right.is_number()) right = in_register(right);
  const int reg = result_register(mark, hint);
  emit(Opcode::binary, reg, cost::of(op),
       {.variant = static_cast<uint8_t>(op), .b = left, .c = right});
  return Operand::reg(reg);
}

// `first` holds the left operand. A chain of `..` becomes one instruction.
Operand Generator::concat(int first, const Expression& rest, int hint) {
  const Expression* next = &rest;
  for (const auto* link = next->as<lang::Binary>();
       link != nullptr && link->op == BinaryOperator::concat; link = next->as<lang::Binary>()) {
    push(*link->left);
    next = link->right;
  }
  const int count = push(*next) - first + 1;
  const int reg = result_register(first, hint);
  emit(Opcode::concat, reg, cost::concat, {.b = Operand::reg(first), .count = count});
  return Operand::reg(reg);
}

Operand Generator::table(const lang::Table& source) {
  // Elements are stored in batches of this size as in Lua, so that when a keyed field and a
  // positional one share an index the same one wins.
  constexpr int elements_per_store = 50;

  const int reg = code().reserve();
  code().line = source.span.line;
  const int creation = emit(Opcode::new_table, reg, cost::usual);
  int elements = 0;
  int keys = 0;
  int pending = 0;
  const auto store_pending = [&](int count) {
    code().release_from(reg + 1);
    emit(Opcode::set_list, reg, cost::usual, {.x = elements - pending + 1, .count = count});
    pending = 0;
  };

  for (const lang::Table::Field& field : source.fields) {
    if (pending == elements_per_store) store_pending(pending);
    if (field.key != nullptr) {
      const int mark = code().first_free();
      const Operand key = evaluate(*field.key);
      store({.kind = Variable::Kind::indexed, .table = Operand::reg(reg), .key = key},
            evaluate(*field.value));
      code().release_from(mark);
      ++keys;
    } else if (&field == &source.fields.back() && has_many_values(*field.value)) {
      push_many(*field.value, all_values);
      store_pending(all_values);
    } else {
      push(*field.value);
      ++elements;
      ++pending;
    }
  }
  if (pending > 0) store_pending(pending);

  code().function.code[creation].x = constructor_size(elements);
  code().function.code[creation].count = constructor_size(keys);
  return Operand::reg(reg);
}

}  // namespace cantrip::script
