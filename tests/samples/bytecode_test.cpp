// A state names places in the bytecode that its source compiles to, so the compiler's output is a
// stored format. If a hash here changes, states that users have saved no longer open. Put the
// change behind a new language revision, and add hashes for that revision.

#include <doctest.h>

#include <set>

#include "base/archive.h"
#include "base/sha1.h"
#include "base/text.h"
#include "samples/sample_files.h"
#include "script/compiler.h"

using namespace cantrip;
using namespace cantrip::testing;

namespace {

// Costs and line numbers are left out, since a state does not depend on them.
void write_layout(Writer& out, const script::Function& function) {
  out(function.parameter_count, function.is_vararg, function.frame_size,
      static_cast<uint32_t>(function.code.size()));
  for (const script::Instruction& each : function.code) {
    out(each.opcode, each.variant, each.a, each.live, each.b.kind, each.b.value, each.c.kind,
        each.c.value, each.x, each.count, each.wanted);
  }
  for (const script::Function::Local& local : function.locals) {
    out(local.name, local.reg, local.begin, local.end, local.captured);
  }
  for (const script::Function::Upvalue& upvalue : function.upvalues) {
    out(upvalue.name, upvalue.from_register, upvalue.index);
  }
}

script::SharedProgram compiled_sample(const std::string& name, script::CompileOptions options) {
  const Result<script::SharedProgram> program =
      script::compile(sample_cart(name).source, std::move(options));
  REQUIRE_MESSAGE(program, program.error().describe());
  return *program;
}

std::string layout_hash(const std::string& name, script::CompileOptions options = {}) {
  const script::SharedProgram program = compiled_sample(name, std::move(options));
  Writer out;
  for (const script::Function& function : program->functions) write_layout(out, function);
  out(program->strings);
  std::string hex;
  for (const uint8_t byte : sha1(as_text(out.finish())).substr(0, 8)) hex += to_hex(byte, 2);
  return hex;
}

}  // namespace

TEST_CASE("the sample of every construct uses every opcode") {
  std::set<script::Opcode> used;
  const script::SharedProgram program = compiled_sample("carts/constructs.lua", {});
  for (const script::Function& function : program->functions) {
    for (const script::Instruction& instruction : function.code) used.insert(instruction.opcode);
  }
  CHECK(used.size() == static_cast<size_t>(script::Opcode::close) + 1);
}

TEST_CASE("the bytecode of carts is frozen") {
  CHECK(layout_hash("carts/constructs.lua") == "56dedf0f0e3aea33");
  CHECK(layout_hash("carts/question_mark.lua", {.revision = 1}) == "ee13e3ea64bb1d02");
  CHECK(layout_hash("carts/question_mark.lua", {.revision = 2}) == "4a116e9bf7a2355f");
  CHECK(layout_hash("1.0.0/wizard.p8.png") == "de43bca6d4b8481c");
  CHECK(layout_hash("1.0.0/slopes.p8.rom") == "8313882ca1d61c99");
  CHECK(layout_hash("1.0.0/tour.p8") == "aeac1fc83d7694b4");
}

TEST_CASE("the bytecode of the other kinds of program is frozen") {
  const std::string name = "carts/constructs.lua";
  CHECK(layout_hash(name, {.kind = script::ProgramKind::snippet, .outer_locals = {"printh"}}) ==
        "fede8f255222f2e5");
  CHECK(layout_hash(name, {.kind = script::ProgramKind::tool}) == "4873264bd5ba8dd0");
}
