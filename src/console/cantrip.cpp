#ifdef _WIN32
#define CANTRIP_EXPORT __declspec(dllexport)
#else
#define CANTRIP_EXPORT __attribute__((visibility("default")))
#endif

#include "console/cantrip.h"

#include <algorithm>
#include <memory>

#include "base/p8scii.h"
#include "console/callback_host.h"
#include "console/console.h"
#include "machine/sound/tone.h"

using namespace cantrip;
using namespace cantrip::console;

static_assert(CANTRIP_WIDTH == screen_size && CANTRIP_COLORS == palette.size() &&
              CANTRIP_STEPS_PER_SECOND == steps_per_second &&
              CANTRIP_SAMPLE_RATE == machine::sample_rate && CANTRIP_PLAYERS == player_count &&
              CANTRIP_SAVE_SIZE == sizeof(SaveData) && CANTRIP_O == bit(Button::o) &&
              CANTRIP_PAUSE == bit(Button::pause));

struct cantrip_console {
  Callbacks callbacks;
  Settings settings;
  Input input;

  // The host and the console are null until a cart is loaded.
  std::unique_ptr<CallbackHost> host;
  std::unique_ptr<Console> running;

  std::optional<Error> refusal;
  std::string error_text;
  std::vector<uint8_t> state;

  bool refuse(const Error& error) {
    refusal = error;
    return false;
  }
  void power_off() {
    if (running) running->flush_saves();
    running.reset();
  }
};

const char* cantrip_version() { return CANTRIP_VERSION; }

cantrip_console* cantrip_create() { return new cantrip_console; }

void cantrip_destroy(cantrip_console* console) {
  if (console != nullptr) console->power_off();
  delete console;
}

void cantrip_set_seed(cantrip_console* console, uint32_t seed) {
  console->settings.seed = Fixed::from_raw(seed);
}

void cantrip_set_parameter(cantrip_console* console, const char* text) {
  console->settings.parameter = utf8_to_p8scii(text);
}

bool cantrip_load(cantrip_console* console, const char* name, const void* bytes, size_t size) {
  auto host = std::make_unique<CallbackHost>(console->callbacks);
  Result<cart::Cart> cart = host->start_with(name, {static_cast<const char*>(bytes), size});
  if (!cart) return console->refuse(cart.error());
  auto running = std::make_unique<Console>(std::move(*cart), *host, console->settings);
  if (const std::optional<Error>& error = running->error()) return console->refuse(*error);

  console->power_off();
  console->host = std::move(host);
  console->running = std::move(running);
  console->refusal.reset();
  return true;
}

void cantrip_restart(cantrip_console* console) {
  if (console->running) console->running->restart();
}

const char* cantrip_error(cantrip_console* console) {
  std::optional<Error> error = console->refusal;
  if (!error && console->running) error = console->running->error();
  console->error_text = error ? error->describe() : "";
  return console->error_text.c_str();
}

cantrip_phase cantrip_step(cantrip_console* console) {
  console->refusal.reset();
  if (console->running) console->running->step(console->input);
  console->input.clear_events();
  return cantrip_get_phase(console);
}

cantrip_phase cantrip_get_phase(const cantrip_console* console) {
  if (!console->running) return CANTRIP_NO_CART;
  switch (console->running->phase()) {
    case Phase::running:
      return CANTRIP_RUNNING;
    case Phase::paused:
      return CANTRIP_PAUSED;
    case Phase::finished:
      return CANTRIP_FINISHED;
    case Phase::stopped:
      return CANTRIP_STOPPED;
    case Phase::shut_down:
      return CANTRIP_SHUT_DOWN;
    case Phase::failed:
      break;
  }
  return CANTRIP_FAILED;
}

int64_t cantrip_frame(const cantrip_console* console) {
  return console->running ? console->running->frame() : 0;
}

int cantrip_frame_rate(const cantrip_console* console) {
  return console->running ? console->running->target_rate() : 0;
}

void cantrip_set_buttons(cantrip_console* console, int player, unsigned buttons) {
  if (player < 0 || player >= player_count) return;
  console->input.buttons[player] = buttons & (2 * CANTRIP_PAUSE - 1);
}

void cantrip_set_mouse(cantrip_console* console, int x, int y, unsigned buttons) {
  console->input.mouse_x = std::clamp(x, INT16_MIN, INT16_MAX);
  console->input.mouse_y = std::clamp(y, INT16_MIN, INT16_MAX);
  console->input.mouse_buttons = buttons & (2 * CANTRIP_MOUSE_MIDDLE - 1);
}

void cantrip_move_mouse(cantrip_console* console, int dx, int dy, int wheel) {
  const auto add = [](int& total, int64_t change) {
    total = static_cast<int>(std::clamp<int64_t>(total + change, INT16_MIN, INT16_MAX));
  };
  add(console->input.mouse_dx, dx);
  add(console->input.mouse_dy, dy);
  add(console->input.wheel, wheel);
}

void cantrip_set_key(cantrip_console* console, int scancode, bool held) {
  auto& keys = console->input.keys;
  if (scancode >= 0 && scancode < static_cast<int>(keys.size())) keys[scancode] = held;
}

void cantrip_type(cantrip_console* console, const char* text) { console->input.type(text); }

const uint8_t* cantrip_pixels(const cantrip_console* console) {
  static constexpr Picture black{};
  return (console->running ? console->running->picture() : black).data();
}

const uint32_t* cantrip_palette() { return palette.data(); }

const int16_t* cantrip_samples(const cantrip_console* console, size_t* count) {
  static constexpr int16_t none = 0;
  *count = console->running ? console->running->samples().size() : 0;
  return *count > 0 ? console->running->samples().data() : &none;
}

void cantrip_peek(cantrip_console* console, unsigned address, void* bytes, size_t size) {
  const std::span out(static_cast<uint8_t*>(bytes), size);
  std::fill(out.begin(), out.end(), uint8_t{0});
  if (!console->running) return;
  const auto ram = console->running->ram();
  for (uint8_t& byte : out) byte = ram[address++ % ram.size()];
}

void cantrip_poke(cantrip_console* console, unsigned address, const void* bytes, size_t size) {
  if (!console->running) return;
  const auto ram = console->running->ram();
  for (const uint8_t byte : std::span(static_cast<const uint8_t*>(bytes), size)) {
    ram[address++ % ram.size()] = byte;
  }
}

const void* cantrip_save_state(cantrip_console* console, size_t* size) {
  console->state = console->running ? console->running->save_state() : std::vector<uint8_t>();
  *size = console->state.size();
  return console->state.data();
}

bool cantrip_load_state(cantrip_console* console, const void* bytes, size_t size) {
  if (!console->running) return console->refuse({.message = "there is no cart for the state"});
  const Status status = console->running->load_state({static_cast<const uint8_t*>(bytes), size});
  if (!status) return console->refuse(status.error());
  console->refusal.reset();
  return true;
}

void cantrip_on_print(cantrip_console* console, cantrip_text_fn* print, void* user) {
  console->callbacks.print = {print, user};
}

void cantrip_on_warning(cantrip_console* console, cantrip_text_fn* warn, void* user) {
  console->callbacks.warn = {warn, user};
}

void cantrip_on_read_file(cantrip_console* console, cantrip_read_file_fn* read, void* user) {
  console->callbacks.read_file = {read, user};
}

void cantrip_on_saves(cantrip_console* console, cantrip_read_save_fn* read,
                      cantrip_write_save_fn* write, void* user) {
  console->callbacks.read_save = {read, user};
  console->callbacks.write_save = {write, user};
}
