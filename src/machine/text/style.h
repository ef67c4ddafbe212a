#pragma once

#include <cstdint>

namespace cantrip::machine {

// How glyphs look. Control codes change it, and each call of print() starts afresh.
struct TextStyle {
  // The first seven modes are the bits of addr::text_modes.
  enum Mode {
    padding = 0x02,
    wide = 0x04,
    tall = 0x08,
    background = 0x10,
    inverted = 0x20,
    stripey = 0x40,
    custom_font = 0x80,
    underlined = 0x100,
    outlined = 0x200,
    hollow = 0x400,  // only the outline is drawn
    wrapped = 0x800,
    pinball = 0x1000,        // wide, tall and dotted, whatever those three modes are set to
    font_selected = 0x2000,  // by a control code, after which addr::text_offset does not apply
  };
  static constexpr uint8_t from_font = 0xff;  // as a size

  int modes = padding;
  uint8_t background_color = 0;
  uint8_t outline_color = 0;
  uint8_t outline_neighbors = 0;  // a bit for each of the eight, in reading order
  uint8_t width = from_font;
  uint8_t wide_width = from_font;
  uint8_t height = from_font;

  bool has(int any_of) const { return (modes & any_of) != 0; }
  void set(int mode, bool on) { modes = on ? modes | mode : modes & ~mode; }
  int scale_x() const { return has(wide | pinball) ? 2 : 1; }
  int scale_y() const { return has(tall | pinball) ? 2 : 1; }

  template <class Io>
  void fields(Io& io) {
    io(modes, background_color, outline_color, outline_neighbors, width, wide_width, height);
  }
};

}  // namespace cantrip::machine
