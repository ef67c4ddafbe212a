#include "devtools/testing/lua_test_file.h"

#include <algorithm>

#include "api/api.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/testing/test_run.h"
#include "lang/index.h"
#include "lang/parser.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

// Returns the cart for a test file that names none. It has a main loop, so that time passes and a
// test can supply callbacks.
cart::Cart idle_cart(const std::string& name) {
  return {name, cart::blank_rom(), Source::from_file("", "function _update() end")};
}

// Finds the API functions that a test file assigns to, as in `mget=f`, or names, as in `cart.mget`.
std::vector<std::string> api_names_replaced_by(const script::Program& program) {
  std::vector<std::string> names;
  for (const api::ApiFunction& function : api::api_functions()) {
    const auto assigns = [&](const script::Instruction& instruction) {
      return instruction.opcode == script::Opcode::set_predeclared &&
             instruction.x == static_cast<int>(function.id);
    };
    const auto has_assignment = [&](const script::Function& each) {
      return std::any_of(each.code.begin(), each.code.end(), assigns);
    };
    if (std::count(program.strings.begin(), program.strings.end(), function.name) > 0 ||
        std::any_of(program.functions.begin(), program.functions.end(), has_assignment)) {
      names.emplace_back(function.name);
    }
  }
  return names;
}

// Returns whether the code has _init, _update, _update60 or _draw as a variable, or as a field of
// _ENV.
bool names_a_callback(const Source& source) {
  const lang::Tree tree = lang::parse_with_recovery(source);
  const lang::SymbolIndex index(tree);
  const auto is_callback = [](const lang::Reference& use) {
    const bool is_variable = use.object == nullptr || lang::dotted_name(*use.object) == "_ENV";
    return std::count(api::callback_names.begin(), api::callback_names.end(), use.symbol->name) >
               0 &&
           is_variable;
  };
  return std::any_of(index.references().begin(), index.references().end(), is_callback);
}

}  // namespace

Result<LuaTestFile> LuaTestFile::load(const session::Platform& platform, const std::string& path,
                                      const TestOptions& options) {
  LuaTestFile file{platform, path, options, session::Sandbox(platform.fs, path, options.root)};
  const Result<std::string> bytes = platform.fs.read(path, cart::max_cart_file_size);
  if (!bytes) return bytes.error();
  file.text = normalize_text(*bytes);
  Result<cart::Cart> code =
      cart::load_cart(path, *bytes, session::include_resolver(platform.fs, path, file.sandbox));
  if (!code) return code.error();
  const auto program =
      script::compile(std::move(code->source), {.kind = script::ProgramKind::tool});
  if (!program) return program.error();
  file.program = *program;
  file.replaced_names = api_names_replaced_by(*file.program);

  if (Status status = file.set_cart(idle_cart(path)); !status) return status.error();
  if (Status status = list_tests(platform.fs, file); !status) return status.error();
  return file;
}

Status LuaTestFile::set_cart(Result<cart::Cart> chosen) {
  if (!chosen) return chosen.error();
  const Result<script::SharedProgram> compiled =
      script::compile(chosen->source, {.replaced_names = replaced_names});
  if (!compiled) return compiled.error();
  cart = std::move(*chosen);
  cart_program = *compiled;
  cart_has_callbacks = names_a_callback(cart.source);
  return {};
}

// Characters that P8SCII lacks, such as "é", lie in a string as their UTF-8 bytes, which are also
// the codes of glyphs. The file's own text tells which was meant.
std::string LuaTestFile::readable(std::string_view p8scii) const {
  std::string utf8;
  while (!p8scii.empty()) {
    std::string_view character = p8scii.substr(0, utf8_length(p8scii));
    if (character.size() > 1 && text.find(character) != std::string::npos) {
      utf8 += character;
    } else {
      character = p8scii.substr(0, 1);
      utf8 += p8scii_to_utf8(character);
    }
    p8scii.remove_prefix(character.size());
  }
  return utf8;
}

Result<std::string> LuaTestFile::resolve(std::string_view name) const {
  Result<std::string> found = sandbox.resolve(path, readable(name));
  if (!found) return Error{{readable(name)}, found.error().message};
  return found;
}

Result<std::string> LuaTestFile::resolve_input(std::string_view name) const {
  Result<std::string> found = resolve(name);
  if (!found && options.root.empty()) {
    found = session::normal_path(session::join_path(session::folder_of(path), readable(name)));
  }
  if (!found) return found;
  const Status status = platform.fs.check_not_device(*found);
  return status ? found : status.error();
}

}  // namespace cantrip::devtools
