#include "machine/sound/text_sound.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/ascii.h"
#include "base/font.h"
#include "machine/text/parameter.h"

namespace cantrip::machine {
namespace {

// Unverified: the default speed and octave, and the beep.
constexpr int default_speed = 4;
constexpr int default_octave = 3;
constexpr int beep_speed = 16;
constexpr int beep_pitch = 46;

// A command that names no sfx overwrites the last idle one from this number on.
constexpr int first_scratch_sfx = 60;

struct Command {
  std::optional<int> number;
  std::optional<int> speed;
  int filters = 0;
  int loop_start = 0;
  int loop_end = 0;
  std::array<Note, notes_per_sfx> notes{};
  int note_count = 0;
  Note style{.timbre = static_cast<int>(Waveform::organ), .volume = 5};  // of the next note
};

class CommandReader {
 public:
  explicit CommandReader(std::string_view text) : text_(text) {}

  Command read() {
    while (const std::optional<int> digit = take_digit()) {
      command_.number = std::min(sfx_count, command_.number.value_or(0) * 10 + *digit);
    }
    read_header();
    while (!at_end() && !at_control_code() && !take(' ')) {
      read_note_or_style(text_[result_.length++]);
    }
    return command_;
  }

  const TextSound& result() const { return result_; }

 private:
  bool at_end() const { return result_.length == text_.size(); }
  bool at_control_code() const { return static_cast<uint8_t>(text_[result_.length]) < first_glyph; }

  bool take(char wanted) {
    if (at_end() || text_[result_.length] != wanted) return false;
    ++result_.length;
    return true;
  }

  std::optional<int> take_digit() {
    if (at_end() || !is_digit(text_[result_.length])) return std::nullopt;
    return text_[result_.length++] - '0';
  }

  // Any byte serves as a parameter, even a space.
  int take_parameter() {
    result_.lacks_parameter = at_end();
    return at_end() ? 0 : parameter_value(static_cast<uint8_t>(text_[result_.length++]));
  }

  void read_header() {
    for (;;) {
      if (take('s')) {
        command_.speed = take_parameter();
      } else if (take('z')) {
        command_.filters = take_parameter();
      } else if (take('l')) {
        command_.loop_start = take_parameter();
        command_.loop_end = take_parameter();
      } else if (!take_digit()) {
        return;
      }
    }
  }

  void read_note_or_style(char letter) {
    Note& style = command_.style;
    if (letter >= 'a' && letter <= 'g') {
      style.pitch = read_pitch(letter);
      add(style);
    } else if (letter == '.') {
      add({});
    } else if (letter == 'i') {
      const int timbre = take_parameter();
      style.timbre = timbre & 7;
      style.uses_instrument = (timbre & 8) != 0;
    } else if (letter == 'v') {
      style.volume = std::min(7, take_parameter());
    } else if (letter == 'x') {
      style.effect = static_cast<Effect>(take_parameter() & 7);
    } else if (letter == '<' || letter == '>') {
      style.volume = std::clamp(style.volume + (letter == '<' ? -1 : 1), 0, 7);
    }
  }

  int read_pitch(char letter) {
    const int natural = std::array{9, 11, 0, 2, 4, 5, 7}[letter - 'a'];
    const int accidental = take('#') ? 1 : take('-') ? -1 : 0;
    octave_ = take_digit().value_or(octave_);
    return std::clamp(12 * octave_ + natural + accidental, 0, 63);
  }

  void add(const Note& note) {
    if (command_.note_count < notes_per_sfx) command_.notes[command_.note_count++] = note;
  }

  std::string_view text_;
  TextSound result_;
  Command command_;
  int octave_ = default_octave;
};

int choose_scratch_sfx(const Sound& sound) {
  int number = sfx_count - 1;
  while (number > first_scratch_sfx && sound.is_playing(number)) --number;
  return number;
}

void write_sfx(Ram& ram, int number, const Command& command) {
  const int address = Sfx::address(number);
  for (int i = 0; i < notes_per_sfx; ++i) {
    store_word(ram.at(address + 2 * i), static_cast<uint16_t>(command.notes[i].bits()));
  }
  ram[address + Sfx::filters_offset] = static_cast<uint8_t>(command.filters);
  ram[address + Sfx::speed_offset] = static_cast<uint8_t>(command.speed.value_or(default_speed));
  ram[address + Sfx::loop_start_offset] = static_cast<uint8_t>(command.loop_start);
  ram[address + Sfx::loop_end_offset] = static_cast<uint8_t>(command.loop_end);
}

}  // namespace

TextSound play_text_sound(Ram& ram, Sound& sound, std::string_view text) {
  CommandReader reader(text);
  Command command = reader.read();
  if (!command.number && command.note_count == 0) {
    command.style.pitch = beep_pitch;
    command.notes[command.note_count++] = command.style;
    command.speed = command.speed.value_or(beep_speed);
  }
  const int number = command.number.value_or(choose_scratch_sfx(sound));
  if (number < sfx_count && command.note_count > 0) write_sfx(ram, number, command);
  sound.sfx(ram, number);
  return reader.result();
}

}  // namespace cantrip::machine
