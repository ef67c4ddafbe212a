#pragma once

#include <string>
#include <vector>

#include "machine/draw/shapes.h"
#include "machine/draw/surface.h"
#include "machine/machine.h"

namespace cantrip::machine {

using Rows = std::vector<std::string>;

// A machine whose pictures are written and read as text: a hex digit for each pixel, '.' for 0.
struct Easel : Machine {
  int pixel(Point p) const { return get_pixel(ram.at(ram.screen_base()), p); }

  Rows picture(int width, int height, Point corner = {}) const {
    Rows rows(height);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) rows[y] += digits[pixel(corner + Point{x, y})];
    }
    return rows;
  }

  void write_sheet(Point corner, const Rows& rows) {
    for (Point p; p.y < static_cast<int>(rows.size()); ++p.y) {
      for (p.x = 0; p.x < static_cast<int>(rows[p.y].size()); ++p.x) {
        put_pixel(ram.at(ram.sheet_base()), corner + p,
                  static_cast<int>(digits.find(rows[p.y][p.x])));
      }
    }
  }

  void pen(int color) { set_pen(ram, Fixed::from_int(color)); }
  void enable(Feature feature) { ram[addr::features] |= static_cast<uint8_t>(feature); }

  static constexpr std::string_view digits = ".123456789abcdef";
};

}  // namespace cantrip::machine
