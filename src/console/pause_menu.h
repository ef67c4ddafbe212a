#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/picture.h"

namespace cantrip::console {

struct System;

// The pause menu is plain data, so that a state can hold it and a replay can drive it.
struct PauseMenu {
  static constexpr int item_count = 5;
  static constexpr size_t longest_label = 16;

  // An item is set by menuitem(). Its callback is in Vm::roots.
  struct Item {
    bool is_shown = false;
    std::string label;
    uint8_t ignored_buttons = 0;

    template <class Io>
    void fields(Io& io) {
      io(is_shown, label, ignored_buttons);
    }
  };

  std::array<Item, item_count> items;
  uint8_t row = 0;
  bool in_options = false;
  uint8_t running_item = 0;  // whose callback is running, from 1
  bool closes_after_callback = false;
  // Counts frames, from 1, while a press of the pause button waits for the cart to see it.
  uint8_t press_age = 0;

  bool valid() const { return running_item <= item_count; }
  template <class Io>
  void fields(Io& io) {
    io(items, row, in_options, running_item, closes_after_callback);
    if (io.version() >= 2) io(press_age);
  }
};

// Returns the menu's x0, y0, x1 and y1, as stat(12-15) give them.
std::array<int, 4> menu_rectangle(const System& system);

void open_menu(System& system);
// Acts on this step's buttons, whether the menu is open or not.
void steer_menu(System& system);
// Called after the cart's code has run for a frame. Opens the menu for a press of the pause button
// that the cart has now had the chance to see, unless it has written 1 to 0x5f30.
void open_menu_if_requested(System& system);
void finish_menu_callback(System& system, bool stays_open);
void draw_menu(const System& system, Picture& picture);

}  // namespace cantrip::console
