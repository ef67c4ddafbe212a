#include "script/compiler/generator.h"

#include <algorithm>
#include <array>
#include <utility>

#include "lang/parser.h"
#include "script/compiler.h"
#include "script/costs.h"
#include "script/natives.h"

namespace cantrip::script {

Result<SharedProgram> compile(Source source, CompileOptions options) {
  const Result<lang::Tree> tree = lang::parse_to_play(source, options.revision);
  if (!tree) return tree.error();
  auto program = std::make_shared<Program>();
  program->source = std::move(source);
  program->options = std::move(options);
  if (!tree->tolerated.empty()) {
    program->tolerated = lang::to_error(program->source, tree->tolerated.front());
  }
  if (const std::optional<int> line = Generator(*tree, *program).generate()) {
    return Error{program->source.place(*line),
                 "this function needs more than 254 values or 255 outer variables at once",
                 Error::Kind::cart, program->source.show_line(*line)};
  }
  return SharedProgram{std::move(program)};
}

Generator::Generator(const lang::Tree& tree, Program& program) : tree_(tree), program_(program) {
  for (const std::string& outer : program.options.outer_locals) {
    outer_locals_.push_back({.name = outer, .captured = true, .assigned = true});
  }
  const auto& assigned = tree.assigned_free_names;
  if (program.options.kind == ProgramKind::tool ||
      std::binary_search(assigned.begin(), assigned.end(), "_ENV")) {
    outer_locals_.push_back({.name = "_ENV", .captured = true, .assigned = true});
  }
}

std::optional<int> Generator::generate() {
  function(*tree_.main);
  return overflow_line_;
}

int Generator::function(const lang::Function& source) {
  const int index = static_cast<int>(program_.functions.size());
  program_.functions.emplace_back();
  FunctionState state{.code = FunctionBuilder(current_ == nullptr ? nullptr : &code())};
  FunctionState* enclosing = std::exchange(current_, &state);

  Function& built = code().function;
  built.name = source.name;
  built.line = code().line = source.span.line;
  built.last_line = source.last_line;
  built.parameter_count = static_cast<int>(source.parameters.size());
  built.is_vararg = source.is_vararg;

  begin_block(source.body);
  code().reserve(built.parameter_count);
  declare(source.parameters);
  statements(source.body);
  code().line = source.last_line;
  if (code().is_main() && program_.options.kind == ProgramKind::cart) enter_main_loop();
  return_statement({});
  code().end_scope_at(0);

  if (code().overflow_line != 0 && !overflow_line_) overflow_line_ = code().overflow_line;
  program_.functions[index] = std::move(built);
  current_ = enclosing;
  return index;
}

// PICO-8 appends its main loop to the cart as text, so the loop sees the top level's locals. The
// same effect comes from `main_loop(function() return _init, _update, ... end)`.
void Generator::enter_main_loop() {
  static constexpr std::array<std::string_view, 6> wanted = {"_update", "_update60", "_draw",
                                                             "flip",    "_init",     "_mainloop"};
  std::array<lang::Name, wanted.size()> names;
  lang::Return values;
  for (size_t index = 0; index < wanted.size(); ++index) {
    names[index].name = wanted[index];
    names[index].local = code().innermost_local(wanted[index]);
    names[index].environment = code().innermost_local("_ENV");
    values.values.push_back(&names[index]);
    string(wanted[index]);  // so that the table of strings does not keep a view of `names`
  }
  lang::Function callbacks;
  callbacks.body.push_back(&values);

  const int line = std::exchange(code().line, 0);
  const int loop = code().reserve();
  move(loop, {Operand::Kind::native, static_cast<int>(Internal::main_loop)});
  push(callbacks);
  code().release_from(loop);
  emit(Opcode::call, loop, cost::usual, {.count = 1});
  code().line = line;
}

Operand Generator::string(std::string_view text) {
  const auto [entry, is_new] =
      string_indices_.try_emplace(text, static_cast<int>(program_.strings.size()));
  if (is_new) program_.strings.emplace_back(text);
  return {Operand::Kind::string, entry->second};
}

int Generator::emit(Opcode opcode, int a, int cycles, Instruction rest) {
  rest.opcode = opcode;
  rest.a = static_cast<uint8_t>(a);
  return code().emit(rest, cycles);
}

}  // namespace cantrip::script
