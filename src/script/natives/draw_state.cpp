// The calls that set draw state. Most return the state that they replace.

#include <optional>

#include "lua/table.h"
#include "machine/costs.h"
#include "script/natives/draw_arguments.h"
#include "script/vm.h"

namespace cantrip::natives {
namespace {

constexpr int default_pen = 6;

std::optional<Palette> palette_at(const Call& call, int index) {
  const int number = call.integer(index);
  if (number < 0 || number > static_cast<int>(Palette::secondary)) return std::nullopt;
  return static_cast<Palette>(number);
}

void remap_colors(Call& call, const Table* table, Palette which) {
  const auto remap = [&call, which](int from, Value to) {
    if (to.is_nil()) return;
    remap_color(call.machine.ram, which, from, call.vm.number_in(to).value_or(Fixed{}).to_int());
  };
  int index = 0;
  for (const Value value : array_of(table)) remap(++index, value);
  for (const Entry& entry : entries_of(table)) {
    if (entry.key.is_number()) remap(entry.key.number().to_int(), entry.value);
  }
  call.spend_work(work::fill_slot, index + node_count(table));
}

}  // namespace

Outcome api_cls(Call& call) {
  clear_screen(call.machine.ram, call.integer(0));
  return charged(call, machine::cost::cls);
}

Outcome api_color(Call& call) {
  const int previous = call.machine.ram[addr::pen_color];
  set_pen(call.machine.ram, number_or_missing(call, 0, Fixed::from_int(default_pen)));
  return call.results(previous);
}

Outcome api_camera(Call& call) {
  const Point previous = camera(call.machine.ram);
  set_camera(call.machine.ram, point_at(call, 0));
  return call.results(previous.x, previous.y);
}

Outcome api_clip(Call& call) {
  const Rect previous = clip_rect(call.machine.ram);
  const Rect wanted = call.count() >= 4 ? sized_rect_at(call, 0) : surface_rect;
  set_clip_rect(call.machine.ram, call.flag(4) ? intersect(wanted, previous) : wanted);
  return call.results(previous.left, previous.top, previous.width(), previous.height());
}

Outcome api_fillp(Call& call) {
  const Fixed previous = fill_pattern_number(call.machine.ram);
  set_fill_pattern_number(call.machine.ram, call.number(0));
  return call.results(previous);
}

Outcome api_pal(Call& call) {
  Ram& ram = call.machine.ram;
  if (call[0].is_table()) {
    if (const auto which = palette_at(call, 1)) remap_colors(call, call[0].table(), *which);
    return call.results();
  }
  // Two arguments are a mapping even when they are nil.
  if (call.count() >= 2) {
    const std::optional<Palette> which = palette_at(call, 2);
    if (!which) return call.results();
    return call.results(remap_color(ram, *which, call.integer(0), call.integer(1)));
  }
  if (call.has(0)) {
    // Unverified: a number that names no palette resets the draw palette.
    reset_palette(ram, palette_at(call, 0).value_or(Palette::draw));
  } else {
    reset_palettes(ram);
  }
  return call.results(Value{});
}

Outcome api_palt(Call& call) {
  Ram& ram = call.machine.ram;
  if (call.count() >= 2) {
    const bool previous = is_transparent(ram, call.integer(0));
    set_transparent(ram, call.integer(0), call.flag(1));
    return call.results(previous);
  }
  constexpr int only_black = 0x8000;
  const int previous = transparent_colors(ram);
  set_transparent_colors(ram, call.integer(0, only_black));
  return call.results(previous);
}

}  // namespace cantrip::natives
