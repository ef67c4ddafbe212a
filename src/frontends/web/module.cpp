// The WebAssembly module's exports. page/console.mjs is the other side of each.
#include <memory>
#include <optional>

#include "base/text.h"
#include "cart/image.h"
#include "console/console.h"
#include "console/input/frame_input.h"
#include "console/input/input_script.h"
#include "frontends/web/page_host.h"

#define EXPORTED(name) extern "C" __attribute__((export_name(#name)))

namespace cantrip::web {
namespace {

// A page has one console, which it records so that an error can be replayed.
struct Player {
  console::Bundle bundle;
  PageHost host{bundle};
  cart::Cart cart;
  std::optional<Error> refusal;
  std::optional<console::Console> console;

  console::Input live;
  console::FrameInput gathered;
  console::Input input;
  console::InputScript recording;

  // The page reads these after the call that fills them.
  cart::Image image;
  std::string answer;
};

Player player;

// Takes over what the page wrote into a block from allocate().
std::string receive(char* bytes, size_t size) {
  const std::unique_ptr<char[]> block(bytes);
  return {bytes, size};
}

const char* answer(std::string text) {
  player.answer = std::move(text);
  return player.answer.data();
}

// Input changes only between frames, because that is all that a script can repeat.
const console::Input& next_input(const console::Console& console) {
  player.gathered.add_step(player.live);
  player.live = {};
  if (!console.between_frames()) {
    player.input.clear_events();
    return player.input;
  }
  player.input = player.gathered.take(console.reads_devices());
  player.recording.record(console.frame() + 1, player.input);
  return player.input;
}

}  // namespace

EXPORTED(allocate) char* web_allocate(size_t size) { return new char[size]; }

EXPORTED(answer_size) size_t web_answer_size() { return player.answer.size(); }

EXPORTED(add_file) void web_add_file(char* path, size_t path_size, char* bytes, size_t size) {
  player.bundle.files[receive(path, path_size)] = receive(bytes, size);
}

EXPORTED(flush_saves) void web_flush_saves() {
  if (player.console) player.console->flush_saves();
}

EXPORTED(open_cart) bool web_open_cart(char* path, size_t size) {
  web_flush_saves();
  player.console.reset();
  player.refusal.reset();
  Result<cart::Cart> cart = player.host.start_with(receive(path, size));
  if (cart) {
    player.cart = std::move(*cart);
  } else {
    player.refusal = cart.error();
  }
  return !player.refusal;
}

EXPORTED(start) void web_start(int32_t seed, double unix_time, int utc_offset) {
  const console::Timestamp start{static_cast<int64_t>(unix_time), utc_offset};
  player.gathered = {};
  player.recording = {{}, Fixed::from_raw(seed), start};
  player.console.emplace(player.cart, player.host, console::Settings{Fixed::from_raw(seed)});
  player.host.attach(*player.console, start);
}

EXPORTED(hold_buttons) void web_hold_buttons(int index, uint8_t buttons) {
  player.live.buttons[index] = buttons;
}

EXPORTED(hold_key) void web_hold_key(int scancode) { player.live.keys[scancode] = true; }

EXPORTED(move_mouse) void web_move_mouse(int x, int y, int dx, int dy, uint8_t buttons, int wheel) {
  console::Input& live = player.live;
  live.mouse_x = x;
  live.mouse_y = y;
  live.mouse_dx = dx;
  live.mouse_dy = dy;
  live.mouse_buttons = buttons;
  live.wheel = wheel;
}

EXPORTED(type_text) void web_type_text(char* text, size_t size) {
  player.live.type(receive(text, size));
}

EXPORTED(paste) void web_paste(char* text, size_t size) { player.host.paste(receive(text, size)); }

EXPORTED(step) void web_step() { player.console->step(next_input(*player.console)); }

EXPORTED(phase) console::Phase web_phase() { return player.console->phase(); }

EXPORTED(frame) double web_frame() { return static_cast<double>(player.console->frame()); }

EXPORTED(pixels) const cart::Rgba* web_pixels() {
  player.image = cart::Image::from_picture(player.console ? player.console->picture()
                                                          : player.cart.label.value_or(Picture{}));
  return player.image.pixels.data();
}

EXPORTED(samples) const int16_t* web_samples() { return player.console->samples().data(); }

EXPORTED(sample_count) size_t web_sample_count() { return player.console->samples().size(); }

EXPORTED(title) const char* web_title() { return answer(console::cart_title(player.cart)); }

EXPORTED(error) const char* web_error() {
  const std::optional<Error>& error = player.console ? player.console->error() : player.refusal;
  return answer(error ? error->describe() : "");
}

EXPORTED(input_script) const char* web_input_script() {
  return answer(console::write_input_script(player.recording));
}

}  // namespace cantrip::web
