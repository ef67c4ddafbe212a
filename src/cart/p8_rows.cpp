#include "cart/p8_rows.h"

#include <array>

#include "base/text.h"

namespace cantrip::cart {
namespace {

using Bytes = std::span<const uint8_t>;
using rom_layout::sound_header;

uint8_t pair_at(Bytes digits, size_t at) {
  return static_cast<uint8_t>(digits[at] << 4 | digits[at + 1]);
}

void read_bytes(Bytes digits, std::span<uint8_t> row) {
  for (size_t i = 0; i < row.size(); ++i) row[i] = pair_at(digits, 2 * i);
}

std::string write_bytes(Bytes row) {
  std::string text;
  for (const uint8_t byte : row) text += to_hex(byte, 2);
  return text;
}

// The left pixel of two is the low half of their byte.
void read_pixels(Bytes digits, std::span<uint8_t> row) {
  for (size_t i = 0; i < row.size(); ++i) {
    row[i] = static_cast<uint8_t>(digits[2 * i] | digits[2 * i + 1] << 4);
  }
}

std::string write_pixels(Bytes row) {
  std::string text;
  for (const uint8_t byte : row) text += {digit_character(byte & 15), digit_character(byte >> 4)};
  return text;
}

// The header comes first, then five digits a note: pitch (two), waveform, volume and effect.
// Bit 3 of the waveform, which marks a custom instrument, is bit 15 of the note.
void read_sound(Bytes digits, std::span<uint8_t> row) {
  read_bytes(digits, row.subspan(sound_header));
  digits = digits.subspan(8);
  for (int at = 0; at < sound_header; at += 2, digits = digits.subspan(5)) {
    const int note = (pair_at(digits, 0) & 63) | (digits[2] & 7) << 6 | (digits[3] & 7) << 9 |
                     (digits[4] & 7) << 12 | (digits[2] & 8) << 12;
    row[at] = static_cast<uint8_t>(note);
    row[at + 1] = static_cast<uint8_t>(note >> 8);
  }
}

std::string write_sound(Bytes row) {
  std::string text = write_bytes(row.subspan(sound_header));
  for (int at = 0; at < sound_header; at += 2) {
    const int note = row[at] | row[at + 1] << 8;
    text += to_hex(note & 63, 2);
    text += digit_character((note >> 6 & 7) | (note >> 12 & 8));
    text += digit_character(note >> 9 & 7);
    text += digit_character(note >> 12 & 7);
  }
  return text;
}

// The top bits of the four channels are gathered in a byte of flags at the front.
void read_pattern(Bytes digits, std::span<uint8_t> row) {
  const int flags = pair_at(digits, 0);
  for (size_t i = 0; i < row.size(); ++i) {
    row[i] = static_cast<uint8_t>((pair_at(digits, 2 + 2 * i) & 0x7f) | (flags >> i & 1) << 7);
  }
}

std::string write_pattern(Bytes row) {
  std::string channels;
  int flags = 0;
  for (size_t i = 0; i < row.size(); ++i) {
    flags |= row[i] >> 7 << i;
    channels += to_hex(row[i] & 0x7f, 2);
  }
  return to_hex(flags, 2) + " " + channels;
}

constexpr std::array<RomSection, 5> sections = {{
    {"gfx", rom_layout::sprites, 64, read_pixels, write_pixels},
    {"gff", rom_layout::flags, 128, read_bytes, write_bytes},
    {"map", rom_layout::map, 128, read_bytes, write_bytes},
    {"sfx", rom_layout::sounds, rom_layout::sound_size, read_sound, write_sound},
    {"music", rom_layout::music, 4, read_pattern, write_pattern},
}};

}  // namespace

const RomSection* find_rom_section(std::string_view name) {
  for (const RomSection& section : sections) {
    if (section.name == name) return &section;
  }
  return nullptr;
}

}  // namespace cantrip::cart
