// Blocks, declarations and assignments.

#include <algorithm>

#include "script/compiler/generator.h"
#include "script/costs.h"

namespace cantrip::script {

using lang::Kind;

void Generator::begin_block(const lang::Block& body) {
  for (const lang::Statement* each : body) {
    if (const auto* source = each->as<lang::Label>()) {
      labels_[source].depth = static_cast<int>(current_->block_starts.size());
    }
  }
  current_->block_starts.push_back(code().local_count());
}

void Generator::statements(const lang::Block& body) {
  const SourceSpan enclosing = code().statement;
  for (const lang::Statement* each : body) {
    code().line = each->span.line;
    code().statement = {each->span.begin, each->span.end};
    statement(*each);
    code().release_from(code().local_count());
  }
  code().statement = enclosing;
}

void Generator::end_block() {
  code().close_from(current_->block_starts.back());
  code().end_scope_at(current_->block_starts.back());
  current_->block_starts.pop_back();
}

void Generator::block(const lang::Block& body) {
  begin_block(body);
  statements(body);
  end_block();
}

void Generator::statement(const lang::Statement& source) {
  switch (source.kind) {
    case Kind::declaration: {
      const auto& declaration = *source.as<lang::Declaration>();
      push_list(declaration.values, static_cast<int>(declaration.locals.size()));
      return declare(declaration.locals);
    }
    case Kind::local_function: {
      const auto& declaration = *source.as<lang::LocalFunction>();
      const int reg = code().reserve();
      declare({declaration.local});
      evaluate(*declaration.function, reg);
      return;
    }
    case Kind::call_statement: {
      const lang::Call& called = *source.as<lang::CallStatement>()->call;
      if (const std::optional<api::Api> api = primitive(called, true)) {
        apply_primitive(*api, called, anywhere);
      } else {
        call(called, 0);
      }
      return;
    }
    case Kind::assignment:
      return assignment(*source.as<lang::Assignment>());
    case Kind::compound_assignment:
      return compound_assignment(*source.as<lang::CompoundAssignment>());
    case Kind::do_block:
      return block(source.as<lang::Do>()->body);
    case Kind::if_chain:
      return if_chain(*source.as<lang::If>());
    case Kind::while_loop:
      return while_loop(*source.as<lang::While>());
    case Kind::repeat_loop:
      return repeat_loop(*source.as<lang::Repeat>());
    case Kind::numeric_for:
      return numeric_for(*source.as<lang::NumericFor>());
    case Kind::generic_for:
      return generic_for(*source.as<lang::GenericFor>());
    case Kind::return_statement:
      return return_statement(*source.as<lang::Return>());
    case Kind::break_statement:
      return break_statement();
    case Kind::goto_statement:
      return goto_statement(*source.as<lang::Goto>());
    default:
      return label(*source.as<lang::Label>());
  }
}

// The main loop and the prompt may capture any local of the top level.
void Generator::declare(const lang::Locals& locals) {
  const bool is_top_level = code().is_main() && current_->block_starts.size() == 1;
  for (const lang::Local* each : locals) code().declare(each, is_top_level);
}

void Generator::assign(const Variable& target, const Expression& value) {
  const int line = code().line;
  const Operand result =
      evaluate(value, target.kind == Variable::Kind::local ? target.index : anywhere);
  code().line = line;
  store(target, result);
}

void Generator::assignment(const lang::Assignment& source) {
  if (source.targets.size() == 1 && source.values.size() == 1) {
    return assign(variable(*source.targets[0]), *source.values[0]);
  }

  // Each value but the last needs a register. Failing at once avoids the quadratic search below.
  if (source.targets.size() > FunctionBuilder::max_registers + 1) return code().overflow();

  // In `t[i], i = ...` the table and key are those from before the assignment.
  std::vector<Variable> targets;
  for (const Expression* each : source.targets) {
    const Variable target = variable(*each);
    if (target.kind == Variable::Kind::local) {
      const Operand changing = Operand::reg(target.index);
      std::optional<Operand> copy;
      for (Variable& earlier : targets) {
        for (Operand* use : {&earlier.table, &earlier.key}) {
          if (*use != changing) continue;
          if (!copy) move((copy = Operand::reg(code().reserve()))->value, changing);
          *use = *copy;
        }
      }
    }
    targets.push_back(target);
  }

  const int first = code().first_free();
  if (source.values.size() == targets.size()) {
    for (size_t index = 0; index + 1 < targets.size(); ++index) push(*source.values[index]);
    assign(targets.back(), *source.values.back());
    targets.pop_back();
  } else {
    push_list(source.values, static_cast<int>(targets.size()));
  }
  for (int index = static_cast<int>(targets.size()) - 1; index >= 0; --index) {
    store(targets[index], Operand::reg(first + index));
  }
}

void Generator::compound_assignment(const lang::CompoundAssignment& source) {
  const Variable target = variable(*source.target);
  const bool is_local = target.kind == Variable::Kind::local;
  const int hint = is_local ? target.index : anywhere;
  const int mark = code().first_free();
  const bool is_concat = source.op == BinaryOperator::concat;
  const Operand old =
      is_local && !is_concat ? Operand::reg(target.index) : load(target, code().reserve());
  Operand result;
  if (is_concat) {
    result = concat(mark, *source.value, hint);
  } else {
    const Operand right = evaluate(*source.value);
    code().line = source.span.line;
    result = arithmetic(source.op, old, right, mark, hint);
  }
  store(target, result);
}

void Generator::return_statement(const lang::Return& source) {
  int first = code().first_free();
  int count = 1;
  const Expression* only = source.values.size() == 1 ? source.values[0] : nullptr;
  if (only != nullptr && !has_many_values(*only)) {
    const Operand value = evaluate(*only);
    if (!value.is_register()) move(code().reserve(), value);
    if (value.is_register()) first = value.value;
  } else if (only != nullptr && only->kind == Kind::call) {
    call(*only->as<lang::Call>(), all_values, true);
    count = all_values;
  } else {
    count = push_list(source.values, all_values);
  }
  // Returning all values closes upvalues by itself.
  if (count != all_values) code().close_from(0);
  emit(Opcode::return_values, first, cost::usual, {.count = count});
}

}  // namespace cantrip::script
