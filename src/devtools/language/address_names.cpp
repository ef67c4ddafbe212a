#include "devtools/language/address_names.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "machine/addresses.h"
#include "session/format_text.h"

namespace cantrip::devtools::language {
namespace {

namespace addr = machine::addr;

// A region runs up to the start of the next.
struct NamedRegion {
  int start;
  std::string_view name;
};

constexpr auto named_regions = std::to_array<NamedRegion>({
    {addr::sheet, "sprites 0-127"},
    {addr::shared_map, "sprites 128-255, which are also map rows 32-63"},
    {addr::map, "map rows 0-31"},
    {addr::sprite_flags, "the sprites' flags"},
    {addr::music, "the music patterns"},
    {addr::sfx, "the sounds"},
    {addr::rom_end, "free memory"},
    {addr::font, "the custom font"},
    {addr::cart_data, "the numbers of dget and dset"},
    {addr::draw_palette, "the draw palette"},
    {addr::display_palette, "the display palette"},
    {addr::clip_left, "the clip rectangle's left edge"},
    {addr::clip_top, "the clip rectangle's top edge"},
    {addr::clip_right, "the clip rectangle's right edge"},
    {addr::clip_bottom, "the clip rectangle's bottom edge"},
    {addr::home_x, "the left margin of text"},
    {addr::pen_color, "the pen's colour"},
    {addr::cursor_x, "the text cursor's x"},
    {addr::cursor_y, "the text cursor's y"},
    {addr::camera_x, "the camera's x"},
    {addr::camera_y, "the camera's y"},
    {addr::screen_mode, "the screen mode, which stretches, mirrors, flips or rotates"},
    {addr::devkit, "the switch for the mouse and keyboard"},
    {addr::kept_at_prompt, "the draw state that is kept when the cart stops"},
    {addr::audio_pause, "the switch that pauses sound"},
    {addr::suppress_pause, "the switch that cancels the next pause menu"},
    {addr::fill_pattern, "the fill pattern"},
    {addr::fill_flags, "the fill pattern's flags"},
    {addr::color_mode, "the switch that lets a colour carry a fill pattern"},
    {addr::line_end_invalid, "whether line() has no last point"},
    {addr::features, "the feature bits"},
    {addr::features + 1, "a register that cantrip does not use"},
    {addr::tline_wrap_x, "the width at which tline repeats the map"},
    {addr::tline_wrap_y, "the height at which tline repeats the map"},
    {addr::tline_offset_x, "the x offset of tline"},
    {addr::tline_offset_y, "the y offset of tline"},
    {addr::line_end_x, "the x of line()'s last point"},
    {addr::line_end_y, "the y of line()'s last point"},
    {addr::sound_half_rate, "the sound channels that play at half speed"},
    {addr::sound_reverb, "the sound channels with reverb"},
    {addr::sound_distortion, "the sound channels with distortion"},
    {addr::sound_low_pass, "the sound channels with a low-pass filter"},
    {addr::random_state, "the state of rnd"},
    {addr::buttons, "the buttons of each player"},
    {addr::sheet_page, "where the sprite sheet is"},
    {addr::screen_page, "where the screen is"},
    {addr::map_page, "where the map is"},
    {addr::map_width, "the map's width"},
    {addr::text_modes, "the modes that each print starts with"},
    {addr::text_cell_size, "a glyph's width and height, or what sget gives out of range"},
    {addr::text_wide_and_tab, "the width of wide glyphs and tabs, or what mget gives out of range"},
    {addr::text_offset, "the offset of text, or what pget gives out of range"},
    {addr::repeat_delay, "the frames before btnp first repeats"},
    {addr::repeat_interval, "the frames between the repeats of btnp"},
    {addr::bitplanes, "the bitplanes that drawing writes and reads"},
    {addr::high_color_mode, "the high-colour mode"},
    {addr::secondary_palette, "the secondary palette"},
    {addr::high_color_rows, "the rows of the high-colour mode"},
    {addr::gpio, "the GPIO pins"},
    {addr::screen, "the screen"},
    {addr::upper_memory, "free memory, which is kept through run and load"},
});

}  // namespace

std::string describe_address(int address) {
  const NamedRegion& region =
      *std::prev(std::partition_point(named_regions.begin(), named_regions.end(),
                                      [&](const auto& each) { return each.start <= address; }));
  if (address == region.start) return session::format_text("0x{:04x}: {}", address, region.name);
  return session::format_text("0x{:04x}: {} (0x{:04x} + {})", address, region.name, region.start,
                              address - region.start);
}

}  // namespace cantrip::devtools::language
