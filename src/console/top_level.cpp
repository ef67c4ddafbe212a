#include "console/top_level.h"

#include <algorithm>

#include "base/concat.h"

namespace cantrip {
namespace {

// The top level has no frame if it has ended with a tail call.
std::vector<StackFrame> bottom_frames(const Vm& vm) {
  const Value root = vm.roots[root::cart_thread];
  if (!root.is(Tag::thread)) return {};
  const std::vector<StackFrame> frames = outermost_frames(root.thread(), 2);
  return !frames.empty() && frames.front().is_top_level() ? frames : std::vector<StackFrame>{};
}

std::vector<Variable> added_locals(const Vm& vm) {
  return upvalue_variables(vm.roots[root::added_locals]);
}

}  // namespace

std::vector<Variable> top_locals(const Vm& vm) {
  std::vector<Variable> locals = added_locals(vm);
  const std::vector<StackFrame> frames = bottom_frames(vm);
  if (frames.empty()) return locals;
  const std::vector<Variable> own = frames.front().capturable_variables();
  locals.insert(locals.end(), own.begin(), own.end());
  return locals;
}

std::optional<Variable> find_top_local(const Vm& vm, std::string_view name) {
  const std::vector<Variable> locals = top_locals(vm);
  const auto found = std::find_if(locals.rbegin(), locals.rend(),
                                  [name](const Variable& local) { return local.name == name; });
  return found == locals.rend() ? std::nullopt : std::optional(*found);
}

Upvalue* capture_top_local(Vm& vm, std::string_view name) {
  const std::optional<Variable> local = find_top_local(vm, name);
  if (!local) return nullptr;
  if (local->upvalue != nullptr) return local->upvalue;
  return vm.heap.capture(vm.roots[root::cart_thread].thread(), local->slot);
}

// Added locals are the upvalues of a function that is never called, so that states hold them like
// any others.
void add_top_locals(Vm& vm, const std::vector<std::string>& names) {
  CompileOptions options{.kind = ProgramKind::snippet};
  for (const Variable& local : added_locals(vm)) options.outer_locals.emplace_back(local.name);
  const size_t known = options.outer_locals.size();
  std::copy_if(names.begin(), names.end(), std::back_inserter(options.outer_locals),
               [&](const std::string& name) { return !find_top_local(vm, name); });
  if (options.outer_locals.size() == known) return;

  std::string code;
  for (const std::string& name : options.outer_locals) code += concat(name, "=nil ");
  const Result<SharedProgram> holder = compile(Source::from_file("", code), std::move(options));
  if (!holder) return;
  vm.roots[root::added_locals] = vm.load(*holder, [&](const std::string& name) {
    Upvalue* existing = capture_top_local(vm, name);
    return existing != nullptr ? existing : vm.heap.new_upvalue({});
  });
}

// The compiler ends the top level with the call of the main loop, which has no line.
std::optional<StackFrame> main_loop_frame(const Vm& vm) {
  const std::vector<StackFrame> frames = bottom_frames(vm);
  if (frames.size() < 2 || frames.front().line() != 0) return std::nullopt;
  return frames.back();
}

}  // namespace cantrip
