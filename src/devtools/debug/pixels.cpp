#include "devtools/debug/pixels.h"

#include <algorithm>
#include <array>
#include <climits>

#include "base/concat.h"
#include "devtools/debug/instructions.h"
#include "machine/display.h"

namespace cantrip::devtools::debug {

PixelDetector::PixelDetector(const machine::Ram& ram, int x, int y) {
  const int pixel = machine::source_of_pixel(ram, y * screen_size + x);
  address_ = ram.screen_base() + pixel / 2;
  shift_ = pixel % 2 * 4;
  color_ = read(ram);
  message_ = concat("draws ", x, ',', y, " in colour ", color_);

  std::array<int, machine::palette_size> counts{};
  for (const uint8_t pair : std::span(ram.at(ram.screen_base()), machine::surface_bytes)) {
    ++counts[pair & 15];
    ++counts[pair >> 4];
  }
  counts[color_] = INT_MAX;
  decoy_ = static_cast<int>(std::min_element(counts.begin(), counts.end()) - counts.begin());
}

bool PixelDetector::watches(const ProgramMap& /*map*/, const script::Function& function,
                            int position) {
  return may_write_memory(function.code[position]) ||
         (position > 0 && may_write_memory(function.code[position - 1]));
}

void PixelDetector::begin(const Site& site, const std::optional<Upcoming>& next) {
  suspect_.reset();
  has_decoy_ = false;
  if (next) executing(site, *next);
}

void PixelDetector::executing(const Site& site, const Upcoming& next) {
  end_step(site);
  const std::optional<api::Api> function = api_called(site, next);
  if (!function) return;
  machine::Ram& ram = site.inspector.machine().ram;
  has_decoy_ = read(ram) == color_ && can_use_decoy(site, next, *function);
  if (has_decoy_) write(ram, decoy_);
  if (read(ram) != color_) suspect_ = site.mark;
}

void PixelDetector::end_step(const Site& site) {
  machine::Ram& ram = site.inspector.machine().ram;
  if (suspect_ && read(ram) == color_) {
    site.hits.push_back({*suspect_, Stop::Reason::pixel, message_});
  }
  if (std::exchange(has_decoy_, false) && read(ram) == decoy_) write(ram, color_);
  suspect_.reset();
}

void PixelDetector::write(machine::Ram& ram, int color) const {
  ram[address_] = static_cast<uint8_t>((ram[address_] & ~(15 << shift_)) | color << shift_);
}

// Only a call that draws, and that will not read the pixel, may see the decoy.
bool PixelDetector::can_use_decoy(const Site& site, const Upcoming& next, api::Api function) const {
  using enum api::Api;
  static constexpr std::array writers = {fn_cls, fn_memset, fn_reload, fn_poke, fn_poke2, fn_poke4};
  static constexpr std::array painters = {
      fn_pset, fn_print,    fn_line,      fn_rect, fn_rectfill, fn_rrect, fn_circ,    fn_circfill,
      fn_oval, fn_ovalfill, fn_rrectfill, fn_spr,  fn_sspr,     fn_map,   fn_mapdraw, fn_tline};
  if (function == fn_memcpy) {
    const lua::Value from = argument(next, 1);
    const lua::Value length = argument(next, 2);
    return from.is_number() && length.is_number() &&
           ((address_ - from.number().to_int()) & 0xffff) >= length.number().to_int();
  }
  if (std::count(writers.begin(), writers.end(), function) > 0) return true;
  return std::count(painters.begin(), painters.end(), function) > 0 &&
         site.inspector.machine().ram[machine::addr::bitplanes] == 0xff;
}

}  // namespace cantrip::devtools::debug
