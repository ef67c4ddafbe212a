#include "console/code_patcher.h"

#include <algorithm>
#include <utility>

#include "console/system.h"
#include "console/top_level.h"
#include "script/memory.h"
#include "script/replace_closures.h"

namespace cantrip::console {
namespace {

std::vector<CodePatcher::LoadedFunction> functions_of(const std::vector<lua::Closure*>& closures) {
  std::vector<CodePatcher::LoadedFunction> functions;
  functions.reserve(closures.size());
  for (const lua::Closure* closure : closures) {
    functions.push_back(
        {script::routine_of(closure).module->program, script::routine_of(closure).function});
  }
  return functions;
}

lua::Upvalue* upvalue_named(lua::Closure* closure, const std::string& name) {
  for (const script::Variable& variable : script::upvalue_variables(closure)) {
    if (variable.name == name) return variable.upvalue;
  }
  return nullptr;
}

}  // namespace

void CodePatcher::set_program(const script::SharedProgram& program) {
  system_.program = program;
  system_.cart.source = program->source;
}

void CodePatcher::set_cart(cart::Cart cart) { system_.set_cart(std::move(cart)); }

void CodePatcher::set_rom(const cart::Rom& rom) {
  for (size_t address = 0; address < rom.size(); ++address) {
    if (rom[address] != system_.cart.rom[address]) {
      system_.machine.ram.bytes[address] = rom[address];
    }
  }
  system_.cart.rom = rom;
}

void CodePatcher::add_top_locals(const std::vector<std::string>& names) {
  console::add_top_locals(*system_.vm, names);
}

void CodePatcher::copy_global_to_local(std::string_view name) {
  const script::Vm& vm = *system_.vm;
  if (const auto local = find_top_local(vm, name)) local->set(script::raw_field(vm.globals, name));
}

void CodePatcher::copy_local_to_global(std::string_view name) {
  script::Vm& vm = *system_.vm;
  if (const auto local = find_top_local(vm, name)) {
    lua::set(vm.heap, vm.globals, vm.string(name), local->get());
  }
}

void CodePatcher::renew_closures(const script::SharedProgram& program, const Successors& successors,
                                 const IsTopLocal& is_top_local) {
  script::Vm& vm = *system_.vm;
  script::Module& module = vm.module_for(program);
  script::replace_closures(vm, [&](lua::Closure* old) -> lua::Closure* {
    const auto found = successors.find(script::routine_of(old).function);
    if (found == successors.end()) return nullptr;
    const script::Function& function = *found->second;
    std::vector<lua::Upvalue*> upvalues;
    for (size_t index = 0; index < function.upvalues.size(); ++index) {
      const std::string& name = function.upvalues[index].name;
      lua::Upvalue* upvalue = upvalue_named(old, name);
      if (upvalue == nullptr && is_top_local(function, index)) {
        upvalue = capture_top_local(vm, name);
      }
      if (upvalue == nullptr) return nullptr;
      upvalues.push_back(upvalue);
    }
    lua::Closure* closure = vm.new_closure(module.routines[&function - program->functions.data()]);
    std::copy(upvalues.begin(), upvalues.end(), lua::upvalues_of(closure).begin());
    return closure;
  });
}

std::vector<CodePatcher::LoadedFunction> CodePatcher::functions_in_use() const {
  return functions_of(script::all_closures(*system_.vm));
}

std::vector<CodePatcher::LoadedFunction> CodePatcher::running_functions() const {
  return functions_of(script::running_closures(*system_.vm));
}

void CodePatcher::collect_garbage() { script::collect(*system_.vm); }

}  // namespace cantrip::console
