#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "api/api.h"
#include "lang/syntax.h"
#include "script/bytecode.h"
#include "script/compiler/function_builder.h"

namespace cantrip::script {

// Turns a syntax tree into bytecode. Its methods are in the files of this folder.
class Generator {
 public:
  Generator(const lang::Tree& tree, Program& program);

  // Fails with the line at which a function needs too many registers or upvalues.
  std::optional<int> generate();

 private:
  using Expression = lang::Expression;

  // Something that can be read and assigned, once its table and key have been evaluated.
  struct Variable {
    enum class Kind { local, upvalue, predeclared, global, indexed, native };
    Kind kind{};
    int index = 0;
    Operand table;
    Operand key;
  };

  struct LabelState {
    int depth = 0;  // of its block
    std::optional<int> position;
    int local_count = 0;
    Jumps gotos;
  };

  struct Loop {
    int first_local = 0;
    Jumps breaks;
  };

  struct FunctionState {
    FunctionBuilder code;
    std::vector<int> block_starts;  // the first local of each open block
    std::vector<Loop> loops;
  };

  static constexpr int anywhere = -1;

  // generator.cpp
  FunctionBuilder& code() { return current_->code; }
  int function(const lang::Function& source);
  void enter_main_loop();
  Operand string(std::string_view text);
  int emit(Opcode opcode, int a, int cycles, Instruction rest = {});

  // variables.cpp
  Variable variable(const Expression& target);
  Variable name(const lang::Name& source);
  Operand table_in(const Variable& holder);
  Variable local(const lang::Local* source);
  const lang::Local* outer_local(std::string_view wanted) const;
  std::optional<api::Api> predeclared(const Expression& expression) const;
  int predeclared_cost();
  Operand load(const Variable& source, int destination);
  void store(const Variable& target, Operand value);

  // expressions.cpp
  // Leaves one value, as a constant, a local or the next temporary, or in `hint` if that is free
  // of charge. `hint` is written last, so it may be a local that the expression reads.
  Operand evaluate(const Expression& expression, int hint = anywhere);
  int push(const Expression& expression);
  // Pushes exactly `wanted` values. For all_values it returns their count, or all_values.
  int push_list(const lang::Expressions& values, int wanted);
  int push_many(const Expression& expression, int wanted);
  bool has_many_values(const Expression& expression);
  void move(int destination, Operand value, std::optional<int> cycles = {});
  Operand in_register(Operand value);
  int result_register(int first_temporary, int hint);
  Operand unary(const lang::Unary& source, int hint);
  Operand binary(const lang::Binary& source, int hint);
  Operand arithmetic(lang::BinaryOperator op, Operand left, Operand right, int mark, int hint);
  Operand concat(int first, const Expression& rest, int hint);
  Operand table(const lang::Table& source);

  // conditions.cpp
  void jump_if(const Expression& condition, bool truth, Jumps& jumps);
  void compare(const lang::Binary& source, bool truth, Jumps& jumps);
  void leave_value_if(const Expression& expression, bool truth, int reg, Jumps& exits);
  Operand logical(const lang::Binary& source);
  Operand comparison(const lang::Binary& source);

  // calls.cpp
  int call(const lang::Call& source, int wanted, bool is_tail = false);
  std::optional<api::Api> primitive(const lang::Call& source, bool is_statement = false);
  bool ends_with_many_values(const lang::Call& source);
  Operand apply_primitive(api::Api function, const lang::Call& source, int hint);

  // statements.cpp
  void begin_block(const lang::Block& body);
  void statements(const lang::Block& body);
  void end_block();
  void block(const lang::Block& body);
  void statement(const lang::Statement& source);
  void declare(const lang::Locals& locals);
  void assign(const Variable& target, const Expression& value);
  void assignment(const lang::Assignment& source);
  void compound_assignment(const lang::CompoundAssignment& source);
  void return_statement(const lang::Return& source);

  // control_flow.cpp
  void if_chain(const lang::If& source);
  void while_loop(const lang::While& source);
  void repeat_loop(const lang::Repeat& source);
  void numeric_for(const lang::NumericFor& source);
  void generic_for(const lang::GenericFor& source);
  void for_body(const lang::Locals& variables, const lang::Block& body);
  void begin_loop();
  void end_loop();
  void break_statement();
  void goto_statement(const lang::Goto& source);
  void label(const lang::Label& source);
  int jump(int target = 0);

  const lang::Tree& tree_;
  Program& program_;
  FunctionState* current_ = nullptr;
  std::deque<lang::Local> outer_locals_;
  std::unordered_map<std::string_view, int> string_indices_;
  std::unordered_map<const lang::Label*, LabelState> labels_;
  // This caches ends_with_many_values(), which would take quadratic time for peek(peek(...)).
  std::unordered_map<const lang::Call*, bool> ends_with_many_values_;
  std::optional<int> overflow_line_;
};

// Brackets matter only around something with many values.
inline const lang::Expression& without_brackets(const lang::Expression& expression) {
  const lang::Expression* inner = &expression;
  while (const auto* group = inner->as<lang::Group>()) inner = group->inner;
  return *inner;
}

}  // namespace cantrip::script
