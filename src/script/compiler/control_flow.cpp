// Branches, loops and goto. Only jump, for_loop and iterate_loop ever go backwards.

#include "script/compiler/generator.h"
#include "script/costs.h"

namespace cantrip::script {

int Generator::jump(int target) { return emit(Opcode::jump, 0, cost::usual, {.x = target}); }

void Generator::if_chain(const lang::If& source) {
  Jumps ends;
  for (const lang::If::Clause& clause : source.clauses) {
    Jumps skips;
    if (clause.condition != nullptr) {
      code().line = clause.condition->span.line;
      jump_if(*clause.condition, false, skips);
    }
    block(clause.body);
    if (&clause != &source.clauses.back()) ends.push_back(jump());
    code().patch_jumps_here(skips);
  }
  code().patch_jumps_here(ends);
}

void Generator::begin_loop() { current_->loops.push_back({code().local_count(), {}}); }

void Generator::end_loop() {
  code().patch_jumps_here(current_->loops.back().breaks);
  code().end_scope_at(current_->loops.back().first_local);
  current_->loops.pop_back();
}

void Generator::break_statement() {
  code().close_from(current_->loops.back().first_local);
  current_->loops.back().breaks.push_back(jump());
}

void Generator::while_loop(const lang::While& source) {
  const int start = code().here();
  Jumps exits;
  jump_if(*source.condition, false, exits);
  begin_loop();
  block(source.body);
  code().line = source.span.line;
  jump(start);
  end_loop();
  code().patch_jumps_here(exits);
}

void Generator::repeat_loop(const lang::Repeat& source) {
  const int start = code().here();
  const int first_local = code().local_count();
  begin_loop();
  begin_block(source.body);
  statements(source.body);

  const int test = code().here();
  Jumps exits;
  jump_if(*source.condition, true, exits);
  // Lua 5.2's test jumps back by itself, but a loop with no test must still cost something.
  const int cycles = code().here() == test ? cost::usual : cost::none;
  code().close_from(first_local);
  emit(Opcode::jump, 0, cycles, {.x = start});
  code().patch_jumps_here(exits);
  end_block();
  end_loop();
}

// Leaves the variables' registers reserved, since the instruction that loops sets them.
void Generator::for_body(const lang::Locals& variables, const lang::Block& body) {
  const int count = static_cast<int>(variables.size());
  begin_block(body);
  code().reserve(count);
  declare(variables);
  statements(body);
  end_block();
  code().reserve(count);
}

void Generator::numeric_for(const lang::NumericFor& source) {
  begin_loop();
  const int first = push(*source.start);
  push(*source.limit);
  if (source.step != nullptr) {
    push(*source.step);
  } else {
    move(code().reserve(), {Operand::Kind::number, Fixed::one});
  }
  declare({nullptr, nullptr, nullptr});

  // Lua 5.2 enters a loop through its last instruction, and so runs that once more than we do.
  code().line = source.span.line;
  code().reserve();
  const int prepare = emit(Opcode::for_prepare, first, 2 * cost::usual);
  code().release_from(first + 3);
  for_body({source.counter}, source.body);
  code().line = source.span.line;
  emit(Opcode::for_loop, first, cost::usual, {.x = prepare + 1});
  code().patch_jumps_here({prepare});
  end_loop();
}

void Generator::generic_for(const lang::GenericFor& source) {
  begin_loop();
  const int first = code().first_free();
  push_list(source.values, 3);
  declare({nullptr, nullptr, nullptr});
  code().line = source.span.line;
  const int entry = jump();
  // The iterator is called with two arguments, however few the variables.
  code().release_from(code().reserve(3));

  for_body(source.locals, source.body);
  code().patch_jumps_here({entry});
  code().line = source.span.line;
  emit(Opcode::iterate, first, cost::iterate,
       {.count = 2, .wanted = static_cast<int16_t>(source.locals.size())});
  emit(Opcode::iterate_loop, first, cost::none, {.x = entry + 1});
  end_loop();
}

void Generator::goto_statement(const lang::Goto& source) {
  LabelState& target = labels_[source.target];
  if (target.position) {
    code().close_from(target.local_count);
    jump(*target.position);
    return;
  }
  const std::vector<int>& blocks = current_->block_starts;
  if (target.depth + 1 < std::ssize(blocks)) code().close_from(blocks[target.depth + 1]);
  target.gotos.push_back(jump());
}

void Generator::label(const lang::Label& source) {
  LabelState& state = labels_[&source];
  state.position = code().here();
  state.local_count = code().local_count();
  code().patch_jumps_here(state.gotos);
}

}  // namespace cantrip::script
