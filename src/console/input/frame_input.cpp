#include "console/input/frame_input.h"

#include <utility>

namespace cantrip::console {

// Only new presses are kept, so that letting go shows in the very next frame.
void FrameInput::add_step(const Input& input) {
  for (int player = 0; player < player_count; ++player) {
    gathered_.buttons[player] |=
        static_cast<uint8_t>(input.buttons[player] & ~latest_.buttons[player]);
  }
  gathered_.mouse_buttons |= static_cast<uint8_t>(input.mouse_buttons & ~latest_.mouse_buttons);
  gathered_.keys |= input.keys & ~latest_.keys;
  gathered_.wheel += input.wheel;
  gathered_.mouse_dx += input.mouse_dx;
  gathered_.mouse_dy += input.mouse_dy;
  gathered_.typed += input.typed;
  for (const auto& [pin, value] : input.gpio) gathered_.gpio[pin] = value;
  latest_ = input;
}

Input FrameInput::take(bool with_devices) {
  Input input = std::exchange(gathered_, {});
  for (int player = 0; player < player_count; ++player) {
    input.buttons[player] |= latest_.buttons[player];
  }
  if (!with_devices) return {.buttons = input.buttons, .gpio = std::move(input.gpio)};
  input.mouse_buttons |= latest_.mouse_buttons;
  input.keys |= latest_.keys;
  input.mouse_x = latest_.mouse_x;
  input.mouse_y = latest_.mouse_y;
  return input;
}

}  // namespace cantrip::console
