#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "console/input/input.h"
#include "machine/ram.h"

namespace cantrip::console {

// The input as a cart sees it. It arrives every step, and is sampled once for each update.
class Controls {
 public:
  static constexpr int button_count = 7;

  // The mouse and keyboard as of the last sample.
  struct Devices {
    int16_t x = 0;
    int16_t y = 0;
    uint8_t buttons = 0;
    int16_t wheel = 0;
    int16_t dx = 0;
    int16_t dy = 0;
    std::array<uint8_t, 32> keys{};

    template <class Io>
    void fields(Io& io) {
      io(x, y, buttons, wheel, dx, dy, keys);
    }
  };

  void receive(const Input& input, const machine::Ram& ram);
  void sample(machine::Ram& ram);
  // Samples the input for an update, unless nothing has yet used the sample that began this frame.
  void sample_for_update(machine::Ram& ram);
  // Hides the buttons that are held now from the cart, until they have been released.
  void swallow();

  // Returns the buttons that any player began to press in the last step.
  uint8_t newly_pressed() const { return newly_pressed_; }
  // Returns whether any player has pressed the button since the last sample.
  bool has_unsampled(Button button) const;
  int steps_of_pause() const { return steps_of_pause_; }

  // Returns one player's buttons that are new or repeating, as btnp() gives them.
  uint8_t repeating(const machine::Ram& ram, int player, int target_rate) const;
  const Devices& devices() const { return devices_; }
  bool has_typed() const { return !typed_.empty(); }
  std::string take_typed();

  bool valid() const { return typed_.size() < 2 * most_typed; }
  template <class Io>
  void fields(Io& io) {
    io(held_, tapped_, swallowed_, newly_pressed_, steps_of_pause_, samples_held_, is_fresh_,
       current_, tapped_devices_, devices_, typed_);
  }

 private:
  static constexpr size_t most_typed = 256;
  using PerPlayer = std::array<uint8_t, player_count>;

  void receive_devices(const Input& input);

  PerPlayer held_{};
  PerPlayer tapped_{};  // pressed since the last sample, even if released again
  PerPlayer swallowed_{};
  uint8_t newly_pressed_ = 0;
  uint8_t steps_of_pause_ = 0;
  std::array<std::array<uint32_t, button_count>, player_count> samples_held_{};
  bool is_fresh_ = false;

  Devices current_;
  Devices tapped_devices_;
  Devices devices_;
  std::string typed_;
};

// These two read the bits of addr::devkit.
inline bool has_devices(const machine::Ram& ram) { return (ram[machine::addr::devkit] & 1) != 0; }
inline bool mouse_is_buttons(const machine::Ram& ram) {
  return (ram[machine::addr::devkit] & 3) == 3;
}
inline bool pointer_is_locked(const machine::Ram& ram) {
  return (ram[machine::addr::devkit] & 5) == 5;
}

}  // namespace cantrip::console
