#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace cantrip::console {

inline constexpr int player_count = 8;
inline constexpr int gpio_pin_count = 128;

// Bit numbers in a player's byte of Input::buttons.
enum class Button { left, right, up, down, o, x, pause };

constexpr uint8_t bit(Button button) { return static_cast<uint8_t>(1 << static_cast<int>(button)); }

// Everything that the players are doing during one step.
struct Input {
  std::array<uint8_t, player_count> buttons{};

  int mouse_x = 0;  // screen pixels
  int mouse_y = 0;
  uint8_t mouse_buttons = 0;  // 1 left, 2 right, 4 middle
  std::bitset<256> keys;      // held, by USB HID (SDL) scancode

  // The fields from here on are events, which have happened since the last step.
  int wheel = 0;
  int mouse_dx = 0;  // host pixels
  int mouse_dy = 0;
  std::string typed;            // P8SCII
  std::map<int, uint8_t> gpio;  // pins that have been set from outside, as a web page can

  // Adds to `typed` what a keyboard that sent this text would type on PICO-8.
  void type(std::string_view utf8);
  // Clears the events, and keeps what is held.
  void clear_events();

  bool operator==(const Input&) const = default;
};

}  // namespace cantrip::console
