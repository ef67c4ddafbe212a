// Reads the control codes in the text of a print(), and passes its glyphs to the typesetter.
//
// Bytes 0 to 15 are control codes, and most take the next bytes as parameters. Code 6, written \^,
// begins a command that is named by a letter: "\^w" turns on wide mode, and "\^-w" turns it off. A
// parameter is usually one character, read as a digit in base 36, so "\fa" picks colour 10 and
// "\*3x" prints "xxx". A few commands take hex digits or raw bytes instead, such as the eight rows
// of a one-off glyph.
//
// Some commands wait for frames, and a long text can outlast a frame's cycles. So all the progress
// of a print() is in a PrintJob, and continue_print() can stop after any code and be called again.

#include "machine/text/print.h"

#include <algorithm>

#include "base/ascii.h"
#include "machine/costs.h"
#include "machine/sound/text_sound.h"
#include "machine/text/parameter.h"
#include "machine/text/typesetter.h"

namespace cantrip::machine {
namespace {

constexpr int cycles_at_a_time = 0x10000;
constexpr int most_cycles_at_once = 16 * cycles_at_a_time;
constexpr size_t glyphs_at_a_time = 256;

enum ControlCode : uint8_t {
  stop,
  repeat,
  background_color,
  shift_x,
  shift_y,
  shift_both,
  command,
  audio,
  backspace,
  tab,
  newline,
  decoration,
  pen_color,
  carriage_return,
  custom_font,
  built_in_font,
};

// Returns the modes that a letter after \^ turns on, or after \^- turns off.
int modes_named(int letter) {
  switch (letter) {
    case 'w':
      return TextStyle::wide;
    case 't':
      return TextStyle::tall;
    case '=':
      return TextStyle::stripey;
    case 'p':
      return TextStyle::pinball;
    case 'i':
      return TextStyle::inverted;
    case 'b':
      return TextStyle::padding;
    case '#':
      return TextStyle::background;
    case '$':
      return TextStyle::wrapped;
    case 'u':
      return TextStyle::underlined;
    case 'o':
      return TextStyle::outlined | TextStyle::hollow;
    default:
      return 0;
  }
}

// The registers from 0x5f59 on set the built-in font's sizes. A nibble of 0 sets nothing.
void apply_default_sizes(const Ram& ram, PrintJob& job) {
  const auto size = [](int nibble) {
    return nibble != 0 ? static_cast<uint8_t>(nibble) : TextStyle::from_font;
  };
  const int cell_size = Typeface::override_nibbles(ram, addr::text_cell_size);
  const int wide_and_tab = Typeface::override_nibbles(ram, addr::text_wide_and_tab);
  job.style.width = size(cell_size & 15);
  job.style.height = size(cell_size >> 4);
  job.style.wide_width = size(wide_and_tab & 15);
  if (const int tab = wide_and_tab >> 4; tab != 0) {
    job.tab_width = static_cast<int16_t>(4 * (tab + 1));
  }
}

// A custom font that 0x5f58 selects has 8 for each size that its header leaves at 0.
void fill_in_font_header(const Ram& ram, TextStyle& style) {
  if (ram[addr::font_width] == 0) style.width = 8;
  if (ram[addr::font_wide_width] == 0) style.wide_width = 8;
  if (ram[addr::font_height] == 0) style.height = 8;
}

class Printer {
 public:
  Printer(Machine& machine, PrintJob& job, std::string_view text)
      : machine_(machine), job_(job), text_(text), typesetter_(machine.ram, job) {}

  PrintProgress run() {
    while (!at_end() && frames_to_wait_ == 0 && typesetter_.cycles() < cycles_at_a_time) step();
    if (frames_to_wait_ > 0) job_.has_waited = true;
    const bool finished = at_end() && frames_to_wait_ == 0;
    if (finished && job_.ends_line && !machine_.ram.has(Feature::no_final_newline)) {
      typesetter_.newline();
    }
    typesetter_.store_cursor();
    return {typesetter_.cycles(), frames_to_wait_, finished};
  }

 private:
  std::string_view rest() const {
    return text_.substr(std::min<size_t>(job_.position, text_.size()));
  }
  bool at_end() const { return job_.position >= text_.size() && job_.repeats == 0; }

  // A command that the end of the text cuts short gets zeros, and no newline follows it.
  std::string_view take(size_t count) {
    const std::string_view bytes = rest().substr(0, count);
    job_.position += static_cast<uint32_t>(bytes.size());
    if (bytes.size() < count) {
      job_.ends_line = false;
      job_.repeats = 0;
    }
    return bytes;
  }
  uint8_t byte() {
    const std::string_view taken = take(1);
    return taken.empty() ? 0 : static_cast<uint8_t>(taken[0]);
  }
  uint8_t parameter() { return static_cast<uint8_t>(parameter_value(byte())); }
  int shift() { return parameter() - 16; }
  int hex(int digits) {
    int value = 0;
    for (int i = 0; i < digits; ++i) {
      const uint8_t code = byte();
      const int digit = digit_value(static_cast<char>(code), 16);
      value = value << 4 | (digit >= 0 ? digit : parameter_value(code) & 15);
    }
    return value;
  }
  void stop_here() { take(std::string_view::npos); }

  static bool is_control(char code) { return static_cast<uint8_t>(code) < first_glyph; }

  void step() {
    if (job_.repeats == 0) return run_codes(job_.delay > 0 ? 1 : glyphs_at_a_time);
    --job_.repeats;
    job_.position -= std::min(job_.position, job_.repeated_length);
    const uint32_t start = job_.position;
    // A \* after another replaces it.
    const bool is_replaced = rest().starts_with(static_cast<char>(repeat));
    run_codes(1);
    if (!is_replaced) job_.repeated_length = job_.position - start;
  }

  // Runs one control code with its operands, or else prints up to `most_glyphs` glyphs.
  void run_codes(size_t most_glyphs) {
    const std::string_view ahead = rest().substr(0, most_glyphs);
    const auto glyphs = std::find_if(ahead.begin(), ahead.end(), is_control) - ahead.begin();
    return glyphs > 0 ? put_glyphs(take(glyphs)) : control(byte());
  }

  void put_glyphs(std::string_view codes) {
    typesetter_.put_glyphs(codes);
    frames_to_wait_ = job_.delay;
  }

  void control(uint8_t code) {
    TextStyle& style = job_.style;
    typesetter_.charge(cost::character);
    switch (static_cast<ControlCode>(code)) {
      case stop:
        return stop_here();
      case repeat:
        job_.repeats = parameter();
        job_.repeated_length = 0;
        if (job_.repeats == 0) take(1);
        return;
      case background_color:
        style.background_color = parameter();
        return style.set(TextStyle::background, true);
      case shift_x:
        return typesetter_.move_by({shift(), 0});
      case shift_y:
        return typesetter_.move_by({0, shift()});
      case shift_both:
        return typesetter_.move_by({shift(), shift()});
      case command:
        return run_command(byte());
      case audio:
        return play_sound();
      case backspace:
        return typesetter_.backspace();
      case tab:
        return typesetter_.tab();
      case newline:
        return typesetter_.newline();
      case decoration: {
        const int place = parameter();
        return typesetter_.start_decoration({(place & 3) - 2, (place >> 2) - 8});
      }
      case pen_color:
        machine_.ram[addr::pen_color] = parameter();
        return;
      case carriage_return:
        return typesetter_.move_to({job_.home.x, job_.cursor.y});
      case custom_font:
      case built_in_font:
        return select_font(code == custom_font);
    }
  }

  // The font's own sizes replace any that registers or earlier codes chose.
  void select_font(bool custom) {
    TextStyle& style = job_.style;
    style.set(TextStyle::custom_font, custom);
    style.set(TextStyle::font_selected, true);
    style.width = style.wide_width = style.height = TextStyle::from_font;
    job_.tab_width = 0;
  }

  void run_command(uint8_t letter) {
    if (letter >= '1' && letter <= '9') {
      frames_to_wait_ = 1 << (letter - '1');
      return;
    }
    switch (letter) {
      case 'c':
        return typesetter_.clear(parameter());
      case 'g':
        return typesetter_.move_to(job_.home);
      case 'j':
        return typesetter_.move_to({4 * parameter(), 4 * parameter()});
      case '.':
      case ':':
      case ',':
      case ';':
        return put_one_off(letter);
      case '@': {
        const int address = hex(4);
        return typesetter_.write(address, take(hex(4)));
      }
      case '!': {
        const int address = hex(4);
        typesetter_.write(address, rest());
        return stop_here();
      }
      default:
        return change_setting(letter);
    }
  }

  void change_setting(uint8_t letter) {
    TextStyle& style = job_.style;
    switch (letter) {
      case 'd':
        job_.delay = parameter();
        break;
      case 'h':
        job_.home = job_.cursor;
        break;
      case 'r':
        job_.wrap_limit = static_cast<int16_t>(4 * parameter());
        style.set(TextStyle::wrapped, true);
        break;
      case 's':
        job_.tab_width = static_cast<int16_t>(4 * parameter());
        if (job_.tab_width == 0) job_.tab_width = default_tab_width;
        break;
      case 'x':
        style.wide_width = style.width = parameter();
        if (!style.has(TextStyle::custom_font)) style.wide_width += wide_glyph_width - glyph_width;
        break;
      case 'y':
        style.height = parameter();
        break;
      case 'o':
        start_outline();
        break;
      case '-':
        style.set(modes_named(byte()), false);
        break;
      default:
        style.set(modes_named(letter), true);
    }
  }

  void start_outline() {
    if (rest().empty()) return;
    TextStyle& style = job_.style;
    const int color = byte();
    const bool uses_pen = color == '$' || color == '!';
    style.outline_color =
        uses_pen ? machine_.ram[addr::pen_color] : static_cast<uint8_t>(parameter_value(color));
    style.outline_neighbors = static_cast<uint8_t>(hex(2));
    style.set(TextStyle::outlined, style.outline_neighbors != 0);
    style.set(TextStyle::hollow, style.outline_neighbors != 0 && color == '!');
  }

  // Too few digits are printed as text, while too few raw bytes end the text.
  void put_one_off(uint8_t letter) {
    const bool in_hex = letter == ':' || letter == ';';
    if (rest().size() < (in_hex ? 16U : 8U)) {
      if (!in_hex && !rest().empty()) stop_here();
      return;
    }
    Bitmap ink = 0;
    for (int y = 0; y < 8; ++y) ink |= static_cast<Bitmap>(in_hex ? hex(2) : byte()) << 8 * y;
    typesetter_.charge(cost::one_off_glyph);
    typesetter_.put_bitmap(ink, letter == ',' || letter == ';');
    frames_to_wait_ = job_.delay;
  }

  void play_sound() {
    const TextSound sound = play_text_sound(machine_.ram, machine_.sound, rest());
    typesetter_.charge(cost::copy(static_cast<int>(take(sound.length).size())));
    if (sound.lacks_parameter) job_.ends_line = false;
  }

  Machine& machine_;
  PrintJob& job_;
  std::string_view text_;
  Typesetter typesetter_;
  int frames_to_wait_ = 0;
};

}  // namespace

PrintJob PrintJob::begin(Ram& ram, std::optional<Point> start) {
  PrintJob job;
  job.scrolls = !start;
  job.reach = job.cursor = start.value_or(Point{ram[addr::cursor_x], ram[addr::cursor_y]});
  job.home = start.value_or(Point{ram[addr::home_x], job.cursor.y});
  ram[addr::home_x] = static_cast<uint8_t>(job.home.x);

  if (const int modes = ram[addr::text_modes]; (modes & 1) != 0) job.style.modes = modes;
  job.style.set(TextStyle::wrapped, ram.has(Feature::wrap_text));
  if (job.style.has(TextStyle::custom_font)) {
    fill_in_font_header(ram, job.style);
  } else {
    apply_default_sizes(ram, job);
  }
  return job;
}

// Version 1 kept pinball as three other modes, and an outline in the pen's colour as colour 0xff.
void PrintJob::upgrade_from_version_1(const Ram& ram) {
  constexpr int old_pinball = TextStyle::wide | TextStyle::tall | TextStyle::stripey;
  if ((style.modes & old_pinball) == old_pinball) style.modes ^= old_pinball | TextStyle::pinball;
  if (style.outline_color == 0xff) style.outline_color = ram[addr::pen_color];
}

PrintProgress continue_print(Machine& machine, PrintJob& job, std::string_view text) {
  return Printer(machine, job, text).run();
}

int print_at(Machine& machine, std::string_view text, int x, int y, int color) {
  set_pen(machine.ram, Fixed::from_int(color));
  PrintJob job = PrintJob::begin(machine.ram, Point{x, y});
  for (int cycles = 0; cycles < most_cycles_at_once;) {
    const PrintProgress progress = continue_print(machine, job, text);
    if (progress.finished) break;
    cycles += progress.cycles;
  }
  return job.reach.x;
}

}  // namespace cantrip::machine
