#include "devtools/monkey/moves.h"

#include <array>

#include "base/picture.h"

namespace cantrip::devtools {
namespace {

constexpr int game_buttons = 6;
constexpr uint8_t all_game_buttons = (1 << game_buttons) - 1;
constexpr uint8_t action_buttons =
    console::bit(console::Button::o) | console::bit(console::Button::x);
constexpr int first_scancode = 4;
constexpr int last_scancode = 82;

}  // namespace

int RandomPlayer::below(int limit) { return static_cast<int>(random_() % limit); }

RandomPlayer::Strategy RandomPlayer::new_strategy() {
  constexpr std::array tempos = {1, 3, 8, 20, 60};
  constexpr std::array headings = {console::Button::right, console::Button::right,
                                   console::Button::left, console::Button::up,
                                   console::Button::down};
  Strategy strategy{.moves_left = 4 + below(60), .longest_move = tempos[below(tempos.size())]};
  if (one_in(3)) strategy.held = console::bit(headings[below(headings.size())]);
  // Some faults show only while a button is left alone.
  strategy.allowed =
      one_in(2) ? all_game_buttons : static_cast<uint8_t>(below(all_game_buttons + 1));
  if (strategy.held != 0) strategy.allowed &= action_buttons;
  strategy.taps = one_in(3);
  strategy.players = one_in(4) ? (one_in(4) ? console::player_count : 2) : 1;
  return strategy;
}

uint8_t RandomPlayer::buttons() {
  int pressed = below(all_game_buttons + 1);
  if (strategy_.taps) {
    pressed = 1 << below(game_buttons);
  } else if (!one_in(8)) {
    pressed &= below(all_game_buttons + 1);
  }
  return static_cast<uint8_t>(pressed & strategy_.allowed);
}

void RandomPlayer::use_devices(console::Input& input) {
  if (one_in(2)) {
    const int margin = one_in(10) ? 16 : 0;
    input.mouse_x = below(screen_size + 2 * margin) - margin;
    input.mouse_y = below(screen_size + 2 * margin) - margin;
  }
  if (one_in(3)) input.mouse_buttons = static_cast<uint8_t>(one_in(4) ? 2 << below(2) : 1);
  if (one_in(10)) input.wheel = one_in(2) ? 1 : -1;
  if (one_in(5)) input.keys.set(first_scancode + below(last_scancode - first_scancode + 1));
  if (one_in(4)) input.typed = one_in(5) ? "\b\t\r"[below(3)] : static_cast<char>(' ' + below(95));
}

Move RandomPlayer::next(bool with_devices) {
  if (strategy_.moves_left-- == 0) strategy_ = new_strategy();
  console::Input input{.mouse_x = last_.mouse_x, .mouse_y = last_.mouse_y};
  const bool in_gap = strategy_.taps && last_.buttons[0] != strategy_.held;
  for (int player = 0; player < strategy_.players && !in_gap; ++player) {
    input.buttons[player] = buttons();
  }
  input.buttons[0] |= strategy_.held;
  if (one_in(400)) input.buttons[0] = console::bit(console::Button::pause);
  if (with_devices) use_devices(input);
  last_ = input;
  return {input, 1 + below(strategy_.longest_move)};
}

}  // namespace cantrip::devtools
