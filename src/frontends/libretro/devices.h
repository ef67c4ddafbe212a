#pragma once

#include <cstdint>
#include <vector>

#include "console/input/input.h"
#include "frontends/libretro/frontend.h"

namespace cantrip::libretro {

// Where the cart's mouse is. A mouse or a stick moves it by steps, so it is part of a state.
struct Pointer {
  static constexpr int units_per_pixel = 4;

  int16_t x = 64 * units_per_pixel;
  int16_t y = 64 * units_per_pixel;
  // The front end's last absolute position, which counts only when it changes.
  int16_t absolute_x = 0;
  int16_t absolute_y = 0;
};

// Turns the front end's pads, mouse, touch screen and keyboard into a step's Input.
class Devices {
 public:
  explicit Devices(const Frontend& frontend);

  // Chooses the layout of O and X, and tells the front end what each button does.
  void arrange_buttons(bool swap_o_and_x);
  void press_key(unsigned key, uint32_t character);
  // The right stick is read only if the cart wants the mouse, because RetroArch stops mapping a
  // stick to buttons once a core has read it.
  console::Input read(bool wants_mouse);

  Pointer pointer;

 private:
  int state(unsigned device, unsigned id, unsigned index = 0) const;
  unsigned read_pad(unsigned port) const;
  uint8_t read_left_stick(unsigned port) const;
  uint8_t buttons_for(unsigned pad) const;
  void read_mouse(unsigned first_pad, bool with_stick, console::Input& input);
  void read_keys(console::Input& input) const;

  const Frontend& frontend_;
  bool has_bitmasks_;
  bool swap_o_and_x_ = false;
  std::vector<retro_input_descriptor> descriptors_;
  console::Input next_;  // what has been typed since the last step
};

}  // namespace cantrip::libretro
