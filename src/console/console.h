#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/fixed.h"
#include "base/picture.h"
#include "base/result.h"
#include "cart/cart.h"
#include "console/host.h"
#include "console/input/input.h"

namespace cantrip::script {
class Observer;
struct Program;
}  // namespace cantrip::script

namespace cantrip::console {

struct System;

inline constexpr int steps_per_second = 60;

struct Settings {
  Fixed seed;             // as if the cart began with srand(seed)
  std::string parameter;  // stat(6), P8SCII
  int cpu_scale = 1;      // times PICO-8's budget
  // With this, the cart fails at PICO-8's 2 MiB of Lua memory. Otherwise it may go a quarter over.
  bool strict_memory = false;
  // Runs the plain reference interpreter in place of the fast one. The results are the same.
  bool reference_interpreter = false;
  // This adds the global host(...), which calls Host::serve. Only cantrip's own programs have it.
  bool system_program = false;
  // A tool that starts many consoles can pass the cart's code already compiled.
  std::shared_ptr<const script::Program> program;
  // These become CompileOptions::replaced_names for each cart that the console compiles.
  std::vector<std::string> replaced_names;
  // With this, load() picks the cart for Host::prompt_command and does not start it, as under
  // PICO-8's -x.
  bool build_script = false;
  // This is the host name of the web page that the console is in, for stat(102).
  std::optional<std::string> domain;
  // With this, the pause menu's last row is "library" in place of "shutdown". It leaves the cart
  // running, and is passed to the host as Host::library_row.
  bool has_library = false;
};

// Where a console's cart stands.
enum class Phase : uint8_t {
  running,
  paused,     // in the pause menu
  finished,   // its code ended, and it has no callbacks
  stopped,    // by stop()
  shut_down,  // by extcmd("shutdown") or the pause menu
  failed,     // see Console::error()
};

// This says how much of a state's first cart must be the same as the console's.
enum class StateMatch { code_and_data, code };

// One whole console. It is a function of its cart, settings, input and host: it does no I/O, reads
// no clock and shares nothing that changes, so each thread can run its own.
class Console {
 public:
  // `host` must outlive the console. A syntax error leaves it in Phase::failed.
  Console(cart::Cart cart, Host& host, Settings settings = {});
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // Advances a sixtieth of a second, in bounded real time whatever the cart does. A press is not
  // lost if it is over before the cart next samples its buttons. Sound goes on after the cart ends.
  void step(const Input& input);
  // Steps with no input, for tests, and returns true once the top level and _init are done. The
  // next step() then takes that frame up again with the first update.
  bool step_start_up();

  // Returns the number of frames begun since power-on. A frame is two steps at 30 fps and one at
  // 60, and the cart's code runs in the first.
  int64_t frame() const;
  // Returns whether the next step begins a new frame.
  bool between_frames() const;
  int target_rate() const;
  // Returns the whole seconds from power-on to the end of the running frame, for the host's
  // calendar.
  int64_t seconds() const;
  // These say whether the cart has asked for the mouse and keyboard, and for the pointer to be
  // locked.
  bool reads_devices() const;
  bool locks_pointer() const;

  Phase phase() const;
  // Returns whether the cart is neither running nor paused.
  bool ended() const;
  const std::optional<Error>& error() const;

  // Returns the last picture shown, with the pause menu over it if that is open.
  const Picture& picture() const;
  // Returns the sound of the last step: 367 or 368 mono samples at 22050 Hz.
  std::span<const int16_t> samples() const;
  // Returns physical RAM, which stays at one address for the life of the console.
  std::span<uint8_t, 0x10000> ram();

  // Returns the cart that is now running, which load() changes.
  const cart::Cart& cart() const;
  // These return what stat(1) was at the last flip, and what stat(99) is now.
  Fixed cpu_load() const;
  Fixed memory_kib() const;

  // Restarts the cart, as the pause menu's "reset cart" does.
  void restart();
  // Starts the cart that the console was made with, whichever cart that has since loaded.
  void restart_first_cart();
  // Lets the cart go on after it has called stop().
  void resume();
  // Hands changed cartdata to the host. The console also does so by itself every second or so.
  void flush_saves();

  // A state holds the console, and the saves that its host has only in memory. A refused state
  // leaves both as they were.
  std::vector<uint8_t> save_state() const;
  Status load_state(std::span<const uint8_t> state, StateMatch match = StateMatch::code_and_data);
  // No state that a console writes is larger than this.
  static constexpr size_t max_state_size = 8 << 20;

  // Attaches an observer for coverage, profiles or breakpoints, or none for null. It must outlive
  // the console or be replaced. Tools see the rest of the inside through inspector.h.
  void set_observer(script::Observer* observer);
  // Returns whether the observer has stopped the last step part of the way through. The next step()
  // then ignores its input and takes that one up again, even after a state is loaded.
  bool is_interrupted() const;

 private:
  friend class CodePatcher;
  friend class Evaluation;
  friend class Inspector;
  friend class ToolScript;

  System& system() { return *system_; }

  std::unique_ptr<System> system_;
};

}  // namespace cantrip::console
