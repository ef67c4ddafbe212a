#include "console/top_level.h"

#include <algorithm>

#include "base/concat.h"

namespace cantrip::console {
namespace {

// The top level has no frame if it has ended with a tail call.
std::vector<script::StackFrame> bottom_frames(const script::Vm& vm) {
  const lua::Value root = vm.roots[root::cart_thread];
  if (!root.is(lua::Tag::thread)) return {};
  const std::vector<script::StackFrame> frames = script::outermost_frames(root.thread(), 2);
  return !frames.empty() && frames.front().is_top_level() ? frames
                                                          : std::vector<script::StackFrame>{};
}

std::vector<script::Variable> added_locals(const script::Vm& vm) {
  return script::upvalue_variables(vm.roots[root::added_locals]);
}

}  // namespace

std::vector<script::Variable> top_locals(const script::Vm& vm) {
  std::vector<script::Variable> locals = added_locals(vm);
  const std::vector<script::StackFrame> frames = bottom_frames(vm);
  if (frames.empty()) return locals;
  const std::vector<script::Variable> own = frames.front().capturable_variables();
  locals.insert(locals.end(), own.begin(), own.end());
  return locals;
}

std::optional<script::Variable> find_top_local(const script::Vm& vm, std::string_view name) {
  const std::vector<script::Variable> locals = top_locals(vm);
  const auto found =
      std::find_if(locals.rbegin(), locals.rend(),
                   [name](const script::Variable& local) { return local.name == name; });
  return found == locals.rend() ? std::nullopt : std::optional(*found);
}

lua::Upvalue* capture_top_local(script::Vm& vm, std::string_view name) {
  const std::optional<script::Variable> local = find_top_local(vm, name);
  if (!local) return nullptr;
  if (local->upvalue != nullptr) return local->upvalue;
  return vm.heap.capture(vm.roots[root::cart_thread].thread(), local->slot);
}

// Added locals are the upvalues of a function that is never called, so that states hold them like
// any others.
void add_top_locals(script::Vm& vm, const std::vector<std::string>& names) {
  script::CompileOptions options{.kind = script::ProgramKind::snippet};
  for (const script::Variable& local : added_locals(vm)) {
    options.outer_locals.emplace_back(local.name);
  }
  const size_t known = options.outer_locals.size();
  std::copy_if(names.begin(), names.end(), std::back_inserter(options.outer_locals),
               [&](const std::string& name) { return !find_top_local(vm, name); });
  if (options.outer_locals.size() == known) return;

  std::string code;
  for (const std::string& name : options.outer_locals) code += concat(name, "=nil ");
  const Result<script::SharedProgram> holder =
      script::compile(Source::from_file("", code), std::move(options));
  if (!holder) return;
  vm.roots[root::added_locals] = vm.load(*holder, [&](const std::string& name) {
    lua::Upvalue* existing = capture_top_local(vm, name);
    return existing != nullptr ? existing : vm.heap.new_upvalue({});
  });
}

// The compiler ends the top level with the call of the main loop, which has no line.
std::optional<script::StackFrame> main_loop_frame(const script::Vm& vm) {
  const std::vector<script::StackFrame> frames = bottom_frames(vm);
  if (frames.size() < 2 || frames.front().line() != 0) return std::nullopt;
  return frames.back();
}

}  // namespace cantrip::console
