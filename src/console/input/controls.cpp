#include "console/input/controls.h"

#include <algorithm>

namespace cantrip::console {
namespace {

int16_t narrow(int64_t value) {
  return static_cast<int16_t>(std::clamp<int64_t>(value, INT16_MIN, INT16_MAX));
}

uint8_t newly(uint8_t now, uint8_t before) { return static_cast<uint8_t>(now & ~before); }

}  // namespace

void Controls::receive(const Input& input, const machine::Ram& ram) {
  PerPlayer now = input.buttons;
  if (mouse_is_buttons(ram)) now[0] |= static_cast<uint8_t>((input.mouse_buttons & 7) << 4);
  uint8_t all = 0;
  newly_pressed_ = 0;
  for (int player = 0; player < player_count; ++player) {
    const uint8_t pressed = newly(now[player], held_[player]);
    tapped_[player] |= pressed;
    swallowed_[player] &= now[player];
    newly_pressed_ |= pressed;
    all |= now[player];
  }
  held_ = now;
  const bool holds_pause = (all & bit(Button::pause)) != 0;
  steps_of_pause_ = holds_pause ? static_cast<uint8_t>(std::min(steps_of_pause_ + 1, 255)) : 0;
  if (has_devices(ram)) receive_devices(input);
}

void Controls::receive_devices(const Input& input) {
  Devices now{narrow(input.mouse_x),
              narrow(input.mouse_y),
              input.mouse_buttons,
              narrow(int64_t{current_.wheel} + input.wheel),
              narrow(int64_t{current_.dx} + input.mouse_dx),
              narrow(int64_t{current_.dy} + input.mouse_dy)};
  for (size_t key = 0; input.keys.any() && key < input.keys.size(); ++key) {
    if (input.keys[key]) now.keys[key / 8] |= static_cast<uint8_t>(1 << key % 8);
  }
  tapped_devices_.buttons |= newly(now.buttons, current_.buttons);
  for (size_t index = 0; index < now.keys.size(); ++index) {
    tapped_devices_.keys[index] |= newly(now.keys[index], current_.keys[index]);
  }
  current_ = now;
  if (typed_.size() < most_typed) typed_ += input.typed.substr(0, most_typed);
}

void Controls::sample(machine::Ram& ram) {
  for (int player = 0; player < player_count; ++player) {
    const uint8_t state = newly(held_[player] | tapped_[player], swallowed_[player]) & 0x7f;
    ram[machine::addr::buttons + player] = state;
    for (int button = 0; button < button_count; ++button) {
      uint32_t& count = samples_held_[player][button];
      // A release and a new press between two samples are still a new press.
      const bool is_new = (tapped_[player] >> button & 1) != 0;
      count = (state >> button & 1) == 0 ? 0 : is_new ? 1 : count + 1;
    }
  }
  tapped_ = {};

  devices_ = current_;
  devices_.buttons |= tapped_devices_.buttons;
  for (size_t index = 0; index < devices_.keys.size(); ++index) {
    devices_.keys[index] |= tapped_devices_.keys[index];
  }
  tapped_devices_ = {};
  current_.wheel = current_.dx = current_.dy = 0;
  is_fresh_ = true;
}

void Controls::sample_for_update(machine::Ram& ram) {
  if (!is_fresh_) sample(ram);
  is_fresh_ = false;
}

bool Controls::has_unsampled(Button button) const {
  return std::any_of(tapped_.begin(), tapped_.end(),
                     [button](uint8_t tapped) { return (tapped & bit(button)) != 0; });
}

void Controls::swallow() {
  swallowed_ = held_;
  tapped_ = {};
  tapped_devices_ = {};
  typed_.clear();
}

uint8_t Controls::repeating(const machine::Ram& ram, int player, int target_rate) const {
  constexpr uint32_t never = 255;
  const uint32_t scale = target_rate / 30;
  const uint32_t delay =
      ram[machine::addr::repeat_delay] == 0 ? 15 : ram[machine::addr::repeat_delay];
  const uint32_t interval =
      ram[machine::addr::repeat_interval] == 0 ? 4 : ram[machine::addr::repeat_interval];
  uint8_t buttons = 0;
  for (int button = 0; button < button_count; ++button) {
    const uint32_t count = samples_held_[player][button];
    const bool repeats = delay != never && count > delay * scale &&
                         (count - delay * scale - 1) % (interval * scale) == 0;
    if (count == 1 || repeats) buttons |= static_cast<uint8_t>(1 << button);
  }
  // A cart can clear the buttons in RAM to consume a press.
  return buttons & ram[machine::addr::buttons + player];
}

std::string Controls::take_typed() {
  std::string first = typed_.substr(0, 1);
  typed_.erase(0, 1);
  return first;
}

}  // namespace cantrip::console
