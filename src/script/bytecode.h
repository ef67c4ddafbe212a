#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/source.h"
#include "lang/parser.h"

// The portable bytecode. A save state holds source text, and names code by function and position
// in what that text compiles to. So the compiler's output is frozen, apart from its costs, and
// tests/samples holds hashes of it. A fix that changes it goes behind a new `language_revision`.
// Tuning belongs in the derived form, fast_code.h.
//
// It is a register machine in the shape of Lua 5.2's, because PICO-8 charges for 5.2's
// instructions.
namespace cantrip::script {

// R[n] is a register. B and C are the operands `b` and `c`.
enum class Opcode : uint8_t {
  move,                // R[a] = B
  get_upvalue,         // R[a] = upvalue x
  set_upvalue,         // upvalue x = R[a]
  get_predeclared,     // R[a] = the predeclared local of API function x
  set_predeclared,     // that local = R[a]
  get_globals,         // R[a] = the table of globals
  get_global,          // R[a] = globals[C]
  set_global,          // globals[C] = R[a]
  get_index,           // R[a] = B[C]
  set_index,           // B[C] = R[a]
  get_method,          // R[a + 1] = B; R[a] = B[C]
  new_table,           // R[a] = a table with room for x elements and `count` keys
  set_list,            // R[a][x...] = `count` values from R[a + 1]
  binary,              // R[a] = B op C, where `variant` is a BinaryOperator on numbers
  unary,               // R[a] = op B, where `variant` is a UnaryOperator
  concat,              // R[a] = `count` values from B, joined
  primitive,           // R[a] = API function `variant` of B, or of B and C if `count` is 2
  jump,                // go to x
  jump_if_true,        // go to x if the truth of B is `variant`
  jump_if_equal,       // go to x if the truth of B == C is `variant`
  jump_if_less,        // likewise
  jump_if_less_equal,  // likewise
  for_prepare,         // R[a...] are start, limit and step: R[a + 3] = start, or go to x
  for_loop,            // step R[a]; unless it is past the limit, R[a + 3] = R[a] and go to x
  iterate,             // `wanted` values from R[a + 3] = R[a](R[a + 1], R[a + 2])
  iterate_loop,        // unless R[a + 3] is nil, R[a + 2] = R[a + 3] and go to x
  call,                // `wanted` values from R[a] = R[a](`count` values from R[a + 1])
  call_predeclared,    // get_predeclared, then call
  tail_call,           // call in place of this frame; a return_values follows, for natives
  return_values,       // return `count` values from R[a]
  vararg,              // `wanted` values from R[a] = ...
  closure,             // R[a] = a closure of function x
  close,               // close the upvalues of R[a] and above
};

// As `wanted`, this asks for all the values there are. As `count`, it takes those that the last
// instruction gave.
inline constexpr int all_values = -1;

struct Operand {
  enum class Kind : uint8_t { nil, boolean, number, string, native, reg };

  Kind kind = Kind::nil;
  int32_t value = 0;  // raw bits for a number; for a string, its index in Program::strings

  static Operand reg(int index) { return {Kind::reg, index}; }
  bool is_register() const { return kind == Kind::reg; }
  bool is_number() const { return kind == Kind::number; }
  bool operator==(const Operand&) const = default;
};

struct Instruction {
  Opcode opcode{};
  uint8_t variant = 0;
  uint8_t a = 0;
  uint8_t live = 0;  // registers from this one up hold nothing of use afterwards
  Operand b;
  Operand c;
  int32_t x = 0;
  int32_t count = 0;
  int16_t wanted = 0;
  int16_t cost = 0;         // virtual cycles
  int32_t cost_before = 0;  // of the run of instructions that leads up to this one; see below
  int32_t line = 0;         // of the source text; 0 in code that the compiler adds

  bool is_call() const {
    return opcode == Opcode::call || opcode == Opcode::call_predeclared ||
           opcode == Opcode::tail_call || opcode == Opcode::iterate;
  }
  bool ends_run() const {
    return is_call() || opcode == Opcode::return_values || opcode == Opcode::jump;
  }
  // The register of the function that a call calls, where its results go.
  int function_register() const { return opcode == Opcode::iterate ? a + 3 : a; }
  bool is_jump() const {
    return (opcode >= Opcode::jump && opcode <= Opcode::for_loop) || opcode == Opcode::iterate_loop;
  }
};

// How cycles are charged. Charging each instruction as it ran would double the work of the simplest
// ones. So the code is divided into runs, each ending in a call, a return or a plain jump, and the
// last instruction pays for the whole run: `cost_before + cost`. A conditional jump that is not
// taken pays nothing. Any jump that is taken pays in the same way, and is then refunded the
// `cost_before` of its target, since the run that it enters will charge that although it was
// skipped.
//
//                        cost  cost_before  pays
//   0  a = a + 1           1        0
//   1  if a < b go to 3    2        1       1 + 2 - 5 if it jumps
//   2  a = a * b           2        3
//   3  call f              2        5       5 + 2
//
// That is 7 in all on the long path and 5 on the short one. States hold the meter as it is between
// payments, so this scheme is part of the format.

// A range of the source text.
struct SourceSpan {
  int32_t begin = 0;
  int32_t end = 0;

  bool operator==(const SourceSpan&) const = default;
};

struct Function {
  struct Local {
    std::string name;
    int reg = 0;
    int begin = 0;  // in scope for these instructions
    int end = 0;
    bool captured = false;
  };
  struct Upvalue {
    std::string name;
    bool from_register = false;  // of the enclosing function; otherwise from its upvalues
    int index = 0;
  };

  std::string name;
  int line = 0;
  int last_line = 0;
  int parameter_count = 0;
  bool is_vararg = false;
  int frame_size = 0;
  std::vector<Instruction> code;
  std::vector<SourceSpan> statements;  // for each instruction, the innermost that it belongs to
  std::vector<Local> locals;
  std::vector<Upvalue> upvalues;
};

enum class ProgramKind : uint8_t {
  cart,     // ends by entering the main loop
  snippet,  // more code for the running cart, such as a line at the prompt
  tool,     // has an _ENV of its own
  prelude,  // its free names are natives
};

struct CompileOptions {
  ProgramKind kind = ProgramKind::cart;
  // Variables from outside. The main function takes those that it uses as upvalues, and _ENV too
  // if it is a tool or assigns to _ENV.
  std::vector<std::string> outer_locals;
  uint8_t revision = lang::language_revision;
  // API functions that other code, such as a test, may replace. Their calls stay real calls.
  std::vector<std::string> replaced_names;

  bool operator==(const CompileOptions&) const = default;
  template <class Io>
  void fields(Io& io) {
    io(kind, outer_locals);
    if (io.version() >= 2) io(revision, replaced_names);
  }
};

struct Program {
  Source source;
  CompileOptions options;
  std::vector<Function> functions;  // the main one first
  std::vector<std::string> strings;
  std::optional<Error> tolerated;  // the first thing in it that today's PICO-8 rejects
};

}  // namespace cantrip::script
