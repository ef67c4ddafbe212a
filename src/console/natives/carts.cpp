// These natives restart and stop the cart, and load and list other carts.

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "console/lifecycle.h"
#include "console/natives/host_calls.h"
#include "console/system.h"
#include "machine/text/print.h"

namespace cantrip::natives {
namespace {

constexpr size_t longest_parameter = 65536;

// Records the way back to this cart. The oldest breadcrumbs are dropped, so that the trail always
// fits in a state.
void leave_breadcrumb(System& system, std::string_view label) {
  constexpr size_t longest_label = 256;
  constexpr size_t most_breadcrumbs = 64;
  constexpr size_t most_parameter_bytes = 4 * longest_parameter;
  std::vector<Breadcrumb>& trail = system.breadcrumbs;
  trail.push_back(
      {std::string(label.substr(0, longest_label)), system.cart.name, system.parameter});
  size_t kept = 0;
  for (size_t bytes = 0; kept < std::min(trail.size(), most_breadcrumbs); ++kept) {
    bytes += trail[trail.size() - 1 - kept].parameter.size();
    if (kept > 0 && bytes > most_parameter_bytes) break;
  }
  trail.erase(trail.begin(), trail.end() - static_cast<ptrdiff_t>(kept));
}

// Unverified: the cart's data goes to RAM, as it does when a cart is loaded at the prompt.
Outcome pick_for_build(Call& call, cart::Cart cart) {
  System& system = system_of(call);
  call.spend_work(work::cart_file);
  call.machine.ram.write(0, cart.rom);
  system.picked = std::move(cart);
  // A host that cannot build reports that later, when export() is called, so its answer is ignored
  // here.
  static_cast<void>(system.host.prompt_command("load", "", *system.picked));
  return call.results(true);
}

// Returns `name` as a path from the root, above which ".." cannot lead. `current` is as stat(124)
// gives it.
std::string path_from_root(const std::string& current, const std::string& name) {
  const std::string whole = replace_all(name.starts_with('/') ? name : current + name, "\\", "/");
  std::string path;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    if (part == "..") {
      if (!path.empty()) path.erase(path.rfind('/'));
    } else if (!part.empty() && part != ".") {
      path += concat('/', part);
    }
  }
  return path + '/';
}

Result<std::vector<std::string>> list_names(System& system, const std::string& folder) {
  const std::string& from = system.cart.name;
  Result<std::vector<std::string>> names = system.host.list(from, folder);
  if (names || folder.find("..") == std::string::npos) return names;
  Result<std::vector<std::string>> within_root =
      system.host.list(from, path_from_root(system.host.current_folder(from), folder));
  return within_root ? within_root : names;
}

}  // namespace

Outcome api_run(Call& call) {
  System& system = system_of(call);
  if (call.has(0)) system.parameter = call.text(0).substr(0, longest_parameter);
  if (std::optional<cart::Cart> picked = std::exchange(system.picked, std::nullopt)) {
    system.settings.build_script = false;
    system.set_cart(std::move(*picked));
  }
  return request(call, Request::restart);
}

Outcome api_load(Call& call) {
  System& system = system_of(call);
  const std::string name = name_argument(call, 0);
  Result<cart::Cart> found = system.host.find_cart(system.cart.name, name);
  system.host.loaded(name, found ? Status{} : found.error());
  system.load_status = found ? 1 : -1;
  if (!found) {
    system.warn("load", found.error());
    return call.after_frames(1, Internal::identity,
                             {Value::boolean(false), call.vm.string("could not find cart")});
  }
  if (system.settings.build_script) return pick_for_build(call, std::move(*found));
  if (call.has(1)) leave_breadcrumb(system, call.text(1));
  system.parameter = call.has(2) ? call.text(2).substr(0, longest_parameter) : "";
  system.set_cart(std::move(*found));
  return request(call, Request::restart);
}

Outcome api_stop(Call& call) {
  if (call.has_tostring(0)) return call.again_after_tostring();
  if (call.has(0)) {
    const Ram& ram = call.machine.ram;
    const int x = call.integer(1, ram[addr::cursor_x]);
    const int y = call.integer(2, std::min<int>(ram[addr::cursor_y], screen_size - 6));
    print_at(call.machine, call.text(0), x, y, call.integer(3, ram[addr::pen_color]));
  }
  return request(call, Request::stop);
}

Outcome api_reset(Call& call) {
  reset_registers(system_of(call));
  return call.results();
}

Outcome api_ls(Call& call) {
  System& system = system_of(call);
  call.spend_work(work::cart_file);
  const Result<std::vector<std::string>> names =
      list_names(system, call.has(0) ? name_argument(call, 0) : "");
  if (!names) {
    system.warn("ls", names.error());
    return call.results(Value{});
  }
  call.spend_work(work::list_file, std::ssize(*names));
  Table* list = call.heap.new_table();
  int count = 0;
  for (const std::string& name : *names) {
    set(call.heap, list, ++count, call.vm.string(utf8_to_p8scii(name)));
  }
  return call.results(list);
}

Outcome api_dir(Call& call) { return api_ls(call); }

}  // namespace cantrip::natives
