#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "console/clock.h"
#include "console/console.h"
#include "console/input/controls.h"
#include "console/pause_menu.h"
#include "machine/machine.h"
#include "script/vm.h"

namespace cantrip::console {

// The slots of Vm::roots.
namespace root {
inline constexpr int cart_thread = 0;
inline constexpr int menu_thread = 1;
inline constexpr int menu_callbacks = 2;  // one for each item
inline constexpr int added_locals = 7;    // see top_level.h
inline constexpr int script_thread = 8;   // see ToolScript::run_as_cart()
}  // namespace root

// The way back to a cart that called load().
struct Breadcrumb {
  std::string label;
  std::string cart_name;
  std::string parameter;

  template <class Io>
  void fields(Io& io) {
    io(label, cart_name, parameter);
  }
};

// What cartdata() has bound to RAM.
struct SaveBinding {
  std::string id;     // empty for none
  SaveData stored{};  // as it was last read from the host or written to it

  template <class Io>
  void fields(Io& io) {
    io(id, stored);
  }
};

// Calls that a cart may make only so often in a frame.
struct CallsThisFrame {
  int32_t collections = 0;  // by stat(0)
  bool has_started_loop = false;
};

// The part of a console's state that is neither the machine, the cart nor Lua.
struct ConsoleState {
  Phase phase = Phase::running;
  Clock clock;
  Controls controls;
  PauseMenu menu;
  std::string parameter;
  std::vector<Breadcrumb> breadcrumbs;
  SaveBinding save;
  int8_t load_status = 0;  // stat(107)
  Picture shown{};
  CallsThisFrame this_frame;

  template <class Io>
  void fields(Io& io) {
    io(phase, clock, controls, menu, parameter, breadcrumbs, save, load_status, shown);
    if (io.version() >= 2) io(this_frame.collections, this_frame.has_started_loop);
  }
};

// A native sets a request to say why it had the interpreter return. It is handled at once, so no
// state holds one.
enum class Request : uint8_t { none, flip, pause, restart, stop, finish, shut_down, ask };

// The gate stands between _init and the main loop. It is shut only within Console::step_start_up().
enum class LoopGate : uint8_t { open, shut, reached };

// Everything inside a Console.
struct System : ConsoleState {
  System(cart::Cart first_cart, Host& its_host, Settings its_settings);

  // Passes a message to the host, the first time only.
  void warn(const std::string& text);
  void warn(std::string_view call, const Error& reason);
  // Makes an empty Vm that has this console's limits and warns through it.
  std::unique_ptr<script::Vm> make_vm();
  void show_screen();
  int64_t frame_budget() const {
    return int64_t{Clock::cycles_per_second / clock.target_rate()} * settings.cpu_scale;
  }
  // Returns cycles as a fraction of a frame's budget, as stat(1) gives them.
  Fixed share_of_frame(int64_t cycles) const;
  void set_cart(cart::Cart next);
  // Returns the root thread that runs in place of the cart's, or null.
  lua::Thread* script_thread() const;
  // Returns the cart that reload(), cstore() and export() mean when they name none.
  cart::Cart& working_cart() { return picked ? *picked : cart; }

  Host& host;
  Settings settings;
  machine::Machine machine;
  std::unique_ptr<script::Vm> vm;

  cart::Cart first;  // the one that the console was made with; states are tied to it
  cart::Cart cart;
  script::SharedProgram program;     // of `cart`, once compiled
  std::optional<cart::Cart> picked;  // by load() in a build script; no state holds it
  std::optional<Error> error;
  // The cartdata in RAM when a state was loaded, until the next flush. Changes from before then
  // were saved by the run that made the state, and must not be written over newer ones.
  std::optional<SaveData> cartdata_at_load;

  Request request = Request::none;
  LoopGate loop_gate = LoopGate::open;
  script::PlainValues message;  // on its way from a tool script's ask(), or back
  std::vector<std::string> warnings;

  Picture with_menu{};
  std::vector<int16_t> samples;
};

// Returns every native, indexed by its number.
const script::NativeTable& native_table();

inline System& system_of(const script::Call& call) { return call.vm.system; }

// Ends a native, and the run of the interpreter, with a request.
inline script::Outcome request(const script::Call& call, Request what) {
  system_of(call).request = what;
  return script::Call::wait();
}

}  // namespace cantrip::console

namespace cantrip::natives {

using namespace console;  // NOLINT(google-build-using-namespace)

}  // namespace cantrip::natives
