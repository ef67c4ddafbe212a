#include "script/memory.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "script/errors/failure.h"

namespace cantrip::script {
namespace {

// This marks an object that has been counted. It is a bit that Lua's collector leaves alone.
constexpr lu_byte counted = 1 << TESTBIT;

int64_t size_of(const Thread* thread) {
  int64_t size = virtual_size::thread + virtual_size::slot * (top(thread) - stack_begin(thread));
  for (const Frame* frame = thread->ci; !is_bottom(frame); frame = frame->previous) {
    size += virtual_size::call;
  }
  return size;
}

int64_t size_of(Value object) {
  switch (object.tag()) {
    case Tag::table:
      return virtual_size::table + int64_t{virtual_size::slot} * object.table()->alimit +
             int64_t{virtual_size::node} * node_count(object.table());
    case Tag::closure:
      // The prelude's functions count for nothing, since a loaded state brings its own copies of
      // them.
      if (routine_of(object.closure()).module->program->options.kind == ProgramKind::prelude) {
        return 0;
      }
      return virtual_size::closure + int64_t{virtual_size::capture} * object.closure()->nupvalues;
    case Tag::upvalue:
      return virtual_size::upvalue;
    case Tag::iterator:
      return virtual_size::iterator;
    case Tag::thread:
      return size_of(object.thread());
    default:
      return virtual_size::string + std::ssize(object.text());
  }
}

// Estimates the bytes that PICO-8 needs for the same code, without its debugging data. This is
// unverified.
int64_t program_size(const Program& program) {
  constexpr int per_function = 80;
  constexpr int per_instruction = 4;
  int64_t size = 0;
  for (const Function& function : program.functions) {
    size += per_function + per_instruction * std::ssize(function.code);
  }
  return size;
}

std::vector<Value> cart_roots(const Vm& vm) {
  std::vector<Value> roots(vm.roots.begin(), vm.roots.end());
  roots.insert(roots.end(), vm.predeclared.begin(), vm.predeclared.end());
  roots.emplace_back(vm.globals);
  return roots;
}

std::vector<Value> all_roots(const Vm& vm) {
  std::vector<Value> roots = cart_roots(vm);
  const auto add = [&roots](const auto& values) {
    roots.insert(roots.end(), values.begin(), values.end());
  };
  add(vm.tool_roots);
  add(vm.helpers);
  add(vm.event_strings);
  add(vm.characters);
  for (const std::unique_ptr<Module>& module : vm.modules) add(module->strings);
  roots.push_back(vm.failure.thread);
  return roots;
}

// Returns the size of what the cart can reach, and sets `counted` on those objects.
int64_t count_cart(const Vm& vm) {
  int64_t size = 0;
  std::vector<Value> pending;
  const auto visit = [&](Value value) {
    // After a collection only Lua's own permanent strings are not white.
    if (!value.is_object() || (value.object()->marked & counted) != 0 || !iswhite(value.object())) {
      return;
    }
    value.object()->marked |= counted;
    size += size_of(value);
    if (!value.is_string()) pending.push_back(value);
  };
  for (const Value root : cart_roots(vm)) visit(root);
  while (!pending.empty()) {
    const Value object = pending.back();
    pending.pop_back();
    for_each_reference(object, visit);
    if (!object.is(Tag::closure)) continue;
    Module& module = *routine_of(object.closure()).module;
    if (module.program->options.kind == ProgramKind::cart && !module.is_counted) {
      module.is_counted = true;
      size += program_size(*module.program);
    }
  }
  return size;
}

// Clears `counted`, drops the modules and remembered closures that have died, and returns the size
// of everything that is left.
int64_t review_survivors(Vm& vm) {
  int64_t size = 0;
  std::vector<Closure*> remembered;
  for (Object* object = vm.heap.objects(); object != nullptr; object = object->next) {
    object->marked &= static_cast<lu_byte>(~counted);
    const Value value = object;
    size += size_of(value);
    if (!value.is(Tag::closure)) continue;
    const Routine& routine = routine_of(value.closure());
    if (routine.last_closure == value.closure()) remembered.push_back(value.closure());
    routine.module->is_in_use = true;
  }
  std::erase_if(vm.modules, [](const auto& module) { return !module->is_in_use; });
  for (const std::unique_ptr<Module>& module : vm.modules) {
    module->is_counted = module->is_in_use = false;
    for (Routine& routine : module->routines) routine.last_closure = nullptr;
  }
  for (Closure* closure : remembered) routine_of(closure).last_closure = closure;
  return size;
}

// Collects garbage, and returns whether what is left is within the limits.
bool collect_within_limits(Vm& vm) {
  vm.heap.collect(all_roots(vm));
  const int64_t cart_size = vm.is_running_tool ? 0 : count_cart(vm);
  const int64_t total_size = review_survivors(vm);
  vm.work_of_collecting += total_size;
  if (vm.is_running_tool) {
    vm.meter.bytes_until_gc = std::max(least_gc_interval, total_size);
  } else {
    // The next collection comes when the heap has doubled, and sooner as it nears the limit.
    vm.live_bytes = cart_size;
    vm.gc_interval =
        std::max(least_gc_interval, std::min(cart_size, pico8_memory_limit - cart_size));
    vm.meter.bytes_until_gc = vm.gc_interval;
  }
  if (cart_size > pico8_memory_limit && cart_size <= vm.memory_limit) {
    vm.warn(concat("the cart holds more than the ", pico8_memory_limit >> 10,
                   " KiB of Lua memory that PICO-8 allows; it may go on up to ",
                   vm.memory_limit >> 10, " KiB here"));
  }
  return vm.meter.spend_work(work::collect_byte, cart_size) && cart_size <= vm.memory_limit &&
         total_size <= shared_memory_limit;
}

}  // namespace

void collect(Vm& vm) {
  // A cart that is over the limit fails at its next checkpoint.
  if (!collect_within_limits(vm)) vm.meter.bytes_until_gc = -1;
}

void collect_and_check(Vm& vm) {
  if (!collect_within_limits(vm)) fail_out_of_memory(vm);
}

Fixed memory_in_kib(const Vm& vm) {
  // An empty cart reads 23.2 KiB in PICO-8. This is the part of it that is the engine's own data,
  // which has no counterpart here and does not count towards the limit.
  constexpr int64_t engine_bytes = 14'170;
  const int64_t since = vm.is_running_tool ? 0 : vm.gc_interval - vm.meter.bytes_until_gc;
  const int64_t bytes = engine_bytes + vm.live_bytes + since;
  return Fixed::from_raw(std::clamp<int64_t>(bytes, 0, pico8_memory_limit) * Fixed::one / 1024);
}

}  // namespace cantrip::script
