#pragma once

// The memory map. Values of several bytes are little-endian.
namespace cantrip::machine::addr {

// These regions are copied from the cart's ROM when it starts.
inline constexpr int sheet = 0x0000;
inline constexpr int shared_map = 0x1000;  // map rows 32-63, which are also sprites 128-255
inline constexpr int map = 0x2000;
inline constexpr int sprite_flags = 0x3000;
inline constexpr int music = 0x3100;  // 64 patterns of 4 bytes
inline constexpr int sfx = 0x3200;    // 64 effects of 68 bytes
inline constexpr int rom_end = 0x4300;

// The custom font has 8 bytes a glyph. Its settings take the place of the control codes' glyphs.
inline constexpr int font = 0x5600;
inline constexpr int font_width = 0x5600;
inline constexpr int font_wide_width = 0x5601;  // of codes 128-255
inline constexpr int font_height = 0x5602;
inline constexpr int font_offset_x = 0x5603;
inline constexpr int font_offset_y = 0x5604;
inline constexpr int font_flags = 0x5605;
inline constexpr int font_tab_width = 0x5606;

inline constexpr int cart_data = 0x5e00;  // 64 numbers

// The registers from here on are the draw state.
inline constexpr int registers = 0x5f00;
inline constexpr int draw_palette = 0x5f00;
inline constexpr int display_palette = 0x5f10;
inline constexpr int clip_left = 0x5f20;
inline constexpr int clip_top = 0x5f21;
inline constexpr int clip_right = 0x5f22;   // exclusive
inline constexpr int clip_bottom = 0x5f23;  // exclusive
inline constexpr int home_x = 0x5f24;
inline constexpr int pen_color = 0x5f25;
inline constexpr int cursor_x = 0x5f26;
inline constexpr int cursor_y = 0x5f27;
inline constexpr int camera_x = 0x5f28;  // 16 bits
inline constexpr int camera_y = 0x5f2a;  // 16 bits
inline constexpr int screen_mode = 0x5f2c;
inline constexpr int devkit = 0x5f2d;
inline constexpr int kept_at_prompt = 0x5f2e;
inline constexpr int audio_pause = 0x5f2f;
inline constexpr int suppress_pause = 0x5f30;
inline constexpr int fill_pattern = 0x5f31;  // 16 bits
inline constexpr int fill_flags = 0x5f33;
inline constexpr int color_mode = 0x5f34;
inline constexpr int line_end_invalid = 0x5f35;
inline constexpr int features = 0x5f36;  // see Feature
inline constexpr int tline_wrap_x = 0x5f38;
inline constexpr int tline_wrap_y = 0x5f39;
inline constexpr int tline_offset_x = 0x5f3a;
inline constexpr int tline_offset_y = 0x5f3b;
inline constexpr int line_end_x = 0x5f3c;  // 16 bits
inline constexpr int line_end_y = 0x5f3e;  // 16 bits

// Hardware state. The four sound registers have a bit for each channel.
inline constexpr int sound_half_rate = 0x5f40;
inline constexpr int sound_reverb = 0x5f41;
inline constexpr int sound_distortion = 0x5f42;
inline constexpr int sound_low_pass = 0x5f43;
inline constexpr int random_state = 0x5f44;  // two words of 32 bits
inline constexpr int buttons = 0x5f4c;       // a byte for each of 8 players
inline constexpr int sheet_page = 0x5f54;
inline constexpr int screen_page = 0x5f55;
inline constexpr int map_page = 0x5f56;
inline constexpr int map_width = 0x5f57;
inline constexpr int text_modes = 0x5f58;
// These three registers hold pairs of nibbles for print(). With Feature::outside_values they hold
// what reads out of range give instead.
inline constexpr int text_cell_size = 0x5f59;
inline constexpr int text_wide_and_tab = 0x5f5a;
inline constexpr int text_offset = 0x5f5b;
inline constexpr int outside_sheet = 0x5f59;
inline constexpr int outside_map = 0x5f5a;
inline constexpr int outside_screen = 0x5f5b;
inline constexpr int repeat_delay = 0x5f5c;
inline constexpr int repeat_interval = 0x5f5d;
inline constexpr int bitplanes = 0x5f5e;
inline constexpr int high_color_mode = 0x5f5f;
inline constexpr int secondary_palette = 0x5f60;
inline constexpr int high_color_rows = 0x5f70;  // a bit for each row
inline constexpr int registers_end = 0x5f80;

inline constexpr int gpio = 0x5f80;  // 128 pins
inline constexpr int screen = 0x6000;
inline constexpr int upper_memory = 0x8000;
inline constexpr int end = 0x10000;

}  // namespace cantrip::machine::addr
