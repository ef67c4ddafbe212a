#include "console/tool_script.h"

#include <algorithm>
#include <array>
#include <utility>

#include "console/lifecycle.h"
#include "console/system.h"
#include "console/top_level.h"
#include "script/convert.h"
#include "script/errors/traceback.h"
#include "script/memory.h"

namespace cantrip::console {
namespace {

void fill_with_tools(script::Vm& vm, lua::Table* environment) {
  static constexpr auto tools = std::to_array<std::pair<std::string_view, script::Internal>>({
      {"ask", script::Internal::ask},
      {"cart_globals", script::Internal::cart_globals},
      {"get_top_local", script::Internal::get_top_local},
      {"set_top_local", script::Internal::set_top_local},
      {"fail_cart", script::Internal::fail_cart},
  });
  lua::resize(vm.heap, environment, 0,
              static_cast<uint32_t>(api::api_function_count + tools.size()));
  for (const api::ApiFunction& function : api::api_globals()) {
    lua::set(vm.heap, environment, vm.string(function.name), script::native_value(function.id));
  }
  for (const auto& [name, native] : tools) {
    lua::set(vm.heap, environment, vm.string(name), script::native_value(native));
  }
}

lua::Closure* load_with(script::Vm& vm, const script::SharedProgram& program,
                        lua::Table* environment, const ToolScript::Variables& variables) {
  return vm.load(program, [&](const std::string& name) {
    if (lua::Upvalue* given = variables ? variables(name) : nullptr) return given;
    if (name == "_ENV") return vm.heap.new_upvalue(environment);
    lua::Upvalue* local = capture_top_local(vm, name);
    return local != nullptr ? local : vm.heap.new_upvalue({});
  });
}

// Keeps a value alive, and returns its index among the tool scripts' roots.
size_t add_root(script::Vm& vm, lua::Value value) {
  std::vector<lua::Value>& roots = vm.tool_roots;
  const size_t slot = std::find(roots.begin(), roots.end(), lua::Value{}) - roots.begin();
  roots.resize(std::max(roots.size(), slot + 1));
  roots[slot] = value;
  return slot;
}

}  // namespace

// While a Turn exists, the Vm has the script's meter and account in place of the cart's.
class ToolScript::Turn {
 public:
  explicit Turn(ToolScript& script) : script_(script) { swap(); }
  ~Turn() { swap(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  void swap() {
    script::Vm& vm = *script_.system_.vm;
    std::swap(vm.meter, script_.meter_);
    std::swap(vm.heap.account, vm.other_account);
    vm.is_running_tool = !vm.is_running_tool;
  }

  ToolScript& script_;
};

ToolScript::ToolScript(Console& console, std::span<const script::SharedProgram> programs,
                       const Variables& variables)
    : system_(console.system()), meter_{.bytes_until_gc = script::pico8_memory_limit} {
  const Turn turn(*this);
  script::Vm& vm = *system_.vm;
  std::vector<lua::Value> values;
  for (const script::SharedProgram& program : programs) {
    const bool is_tool = program->options.kind == script::ProgramKind::tool;
    lua::Table* environment = is_tool ? vm.heap.new_table() : vm.globals;
    if (is_tool && values.empty()) fill_with_tools(vm, environment);
    values.emplace_back(load_with(vm, program, environment, variables));
    values.emplace_back(environment);
  }
  // A tail call takes the main function off the stack, and its variables must outlast that.
  main_slot_ = add_root(vm, values.front());
  root_slot_ = add_root(vm, vm.start(values.front(), std::span(values).subspan(2)));
}

ToolScript::~ToolScript() {
  system_.vm->tool_roots[root_slot_] = system_.vm->tool_roots[main_slot_] = {};
}

ToolScript::State ToolScript::run(int64_t& cycles) {
  script::Vm& vm = *system_.vm;
  lua::Thread* root = vm.tool_roots[root_slot_].thread();
  script::Stop stop = script::Stop::none;
  {
    const Turn turn(*this);
    // The work budget is in proportion to the cycles, as it is for a cart.
    vm.meter = {.cycles_left = cycles,
                .bytes_until_gc = vm.meter.bytes_until_gc,
                .work_left = std::min(cycles, INT64_MAX / 2 / work::per_cycle) * work::per_cycle};
    system_.message = std::exchange(answer_, {});
    const CallsThisFrame carts_calls = std::exchange(system_.this_frame, {});
    stop = vm.run(root);
    system_.this_frame = carts_calls;
    cycles = std::min(vm.meter.cycles_left, vm.meter.work_left / work::per_cycle);
  }

  question_ = std::exchange(system_.message, {});
  if (stop == script::Stop::out_of_cycles) return State::out_of_cycles;
  if (stop == script::Stop::failed) {
    error_ = script::describe_failure(vm);
    return State::failed;
  }
  if (stop == script::Stop::returned) return State::finished;
  const bool is_asking = system_.request == Request::ask;
  handle_request(system_);
  return is_asking ? State::asking : State::waiting;
}

// No state holds an answer, so the script first runs just far enough to take it.
void ToolScript::run_as_cart() {
  int64_t no_cycles = 0;
  run(no_cycles);
  system_.vm->roots[root::script_thread] = system_.vm->tool_roots[root_slot_];
  system_.menu = {};
  system_.error.reset();
  system_.phase = Phase::running;
}

std::span<const lua::Value> ToolScript::results() const {
  const lua::Thread* root = system_.vm->tool_roots[root_slot_].thread();
  return {lua::stack_begin(root) + 1, lua::top(root)};
}

std::vector<script::StackFrame> ToolScript::call_stack(size_t most) const {
  return cantrip::script::call_stack(
      lua::innermost_thread(system_.vm->tool_roots[root_slot_].thread()), most);
}

}  // namespace cantrip::console
