#include "machine/draw/shapes.h"
#include "machine/draw/pixel.h"
#include "script/natives/draw_arguments.h"

namespace cantrip::natives {
namespace {

constexpr Fixed default_radius = Fixed::from_int(4);

enum class Form { outline, filled };

// Takes the colour argument, which for a fill may also ask for it to be inverted.
Paint take_paint(Call& call, int index, Form form) {
  take_pen(call, index);
  return form == Form::filled ? fill_paint(call.machine.ram, call.number(index)) : Paint::outline;
}

Rect corners(const Call& call) { return Rect::spanning(point_at(call, 0), point_at(call, 2)); }

Outcome rect(Call& call, Form form) {
  return charged(call, draw_rect(call.machine.ram, corners(call), take_paint(call, 4, form)));
}

Outcome oval(Call& call, Form form) {
  return charged(call, draw_oval(call.machine.ram, corners(call), take_paint(call, 4, form)));
}

Outcome circle(Call& call, Form form) {
  return charged(
      call, draw_circle(call.machine.ram, point_at(call, 0),
                        number_or_missing(call, 2, default_radius), take_paint(call, 3, form)));
}

Outcome rounded_rect(Call& call, Form form) {
  return charged(call, draw_rounded_rect(call.machine.ram, sized_rect_at(call, 0), call.integer(4),
                                         take_paint(call, 5, form)));
}

}  // namespace

Outcome api_pset(Call& call) {
  take_pen(call, 2);
  set_screen_pixel(call.machine.ram, point_at(call, 0));
  return call.results();
}

Outcome api_pget(Call& call) {
  return call.results(screen_pixel(call.machine.ram, point_at(call, 0)));
}

// The arguments are two points, one or none, and then perhaps a colour.
Outcome api_line(Call& call) {
  Ram& ram = call.machine.ram;
  const int points = std::min(call.count() / 2, 2);
  take_pen(call, 2 * points);
  if (points == 0) {
    ram[addr::line_end_invalid] = 1;
    return call.results();
  }
  const Point to = point_at(call, 2 * points - 2);
  if (points == 2) {
    call.charge(draw_line(ram, point_at(call, 0), to));
  } else if (ram[addr::line_end_invalid] == 0) {
    const Point from = {ram.register16(addr::line_end_x), ram.register16(addr::line_end_y)};
    call.charge(draw_line(ram, from, to));
  }
  ram.set_register16(addr::line_end_x, to.x);
  ram.set_register16(addr::line_end_y, to.y);
  ram[addr::line_end_invalid] = 0;
  return call.results();
}

Outcome api_rect(Call& call) { return rect(call, Form::outline); }
Outcome api_rectfill(Call& call) { return rect(call, Form::filled); }
Outcome api_rrect(Call& call) { return rounded_rect(call, Form::outline); }
Outcome api_rrectfill(Call& call) { return rounded_rect(call, Form::filled); }
Outcome api_circ(Call& call) { return circle(call, Form::outline); }
Outcome api_circfill(Call& call) { return circle(call, Form::filled); }
Outcome api_oval(Call& call) { return oval(call, Form::outline); }
Outcome api_ovalfill(Call& call) { return oval(call, Form::filled); }

}  // namespace cantrip::natives
