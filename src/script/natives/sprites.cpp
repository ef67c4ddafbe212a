// The sheet, the flags and the map.

#include "machine/draw/sprites.h"
#include "machine/draw/pixel.h"
#include "machine/draw/tile_map.h"
#include "script/natives/draw_arguments.h"

namespace cantrip::natives {
namespace {

Flip flip_at(const Call& call, int index) { return {call.flag(index), call.flag(index + 1)}; }

// A size in sprites may have a fraction.
int pixels_at(const Call& call, int index) {
  return call.number(index, Fixed::from_int(1)).raw >> 13;
}

bool is_sprite(int number) { return number >= 0 && number < sprite_count; }

// Returns the mask of a sprite flag, or 0 for a flag that does not exist.
int flag_bit(int flag) { return flag >= 0 && flag < 8 ? 1 << flag : 0; }

}  // namespace

Outcome api_sget(Call& call) {
  return call.results(sheet_pixel(call.machine.ram, point_at(call, 0)));
}

Outcome api_sset(Call& call) {
  Ram& ram = call.machine.ram;
  const Fixed color = number_or_missing(call, 2, Fixed::from_int(ram[addr::pen_color]));
  set_sheet_pixel(ram, point_at(call, 0), color.to_int());
  return call.results();
}

Outcome api_fget(Call& call) {
  const int sprite = call.integer(0);
  const int flags = is_sprite(sprite) ? call.machine.ram[addr::sprite_flags + sprite] : 0;
  if (call.count() < 2) return call.results(flags);
  return call.results((flags & flag_bit(call.integer(1))) != 0);
}

Outcome api_fset(Call& call) {
  const int sprite = call.integer(0);
  if (!is_sprite(sprite)) return call.results();
  uint8_t& flags = call.machine.ram[addr::sprite_flags + sprite];
  if (call.count() < 3) {
    flags = static_cast<uint8_t>(call.integer(1));
  } else {
    const int bit = flag_bit(call.integer(1));
    flags = static_cast<uint8_t>(call.flag(2) ? flags | bit : flags & ~bit);
  }
  return call.results();
}

Outcome api_mget(Call& call) { return call.results(map_cell(call.machine.ram, point_at(call, 0))); }

Outcome api_mset(Call& call) {
  set_map_cell(call.machine.ram, point_at(call, 0), call.integer(2));
  return call.results();
}

Outcome api_spr(Call& call) {
  const Rect to = Rect::sized(point_at(call, 1), pixels_at(call, 3), pixels_at(call, 4));
  return charged(call, draw_sprite(call.machine.ram, call.integer(0), to, flip_at(call, 5)));
}

Outcome api_sspr(Call& call) {
  const Rect from = sized_rect_at(call, 0);
  const Rect to =
      Rect::sized(point_at(call, 4), call.integer(6, from.width()), call.integer(7, from.height()));
  return charged(call, draw_stretched(call.machine.ram, from, to, flip_at(call, 8)));
}

Outcome api_map(Call& call) {
  Ram& ram = call.machine.ram;
  const MapLayout layout(ram);
  const Rect cells = Rect::sized(point_at(call, 0), call.integer(4, layout.width()),
                                 call.integer(5, layout.height()));
  call.spend_work(work::scan_map);
  return charged(call, draw_map(ram, cells, point_at(call, 2), call.integer(6)));
}

Outcome api_mapdraw(Call& call) { return api_map(call); }

Outcome api_tline(Call& call) {
  if (call.count() == 1) {
    call.machine.tline_precision = static_cast<uint8_t>(call.integer(0));
    return call.results();
  }
  constexpr Fixed one_pixel = {Fixed::one / tile_size};
  const TextureWalk texture = {call.number(4), call.number(5), call.number(6, one_pixel),
                               call.number(7)};
  return charged(call, draw_textured_line(call.machine, point_at(call, 0), point_at(call, 2),
                                          texture, call.integer(8)));
}

}  // namespace cantrip::natives
