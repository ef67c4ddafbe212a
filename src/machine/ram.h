#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "machine/addresses.h"

namespace cantrip::machine {

static_assert(std::endian::native == std::endian::little, "RAM is read a word at a time");

// The sheet and the screen are surfaces: 128x128 pixels, two to a byte, the left one low.
inline constexpr int surface_pitch = 64;
inline constexpr int surface_bytes = 0x2000;

// The bits of addr::features.
enum class Feature : uint8_t {
  multiple_displays = 0x01,
  even_circles = 0x02,
  no_final_newline = 0x04,
  draw_cell_zero = 0x08,
  outside_values = 0x10,
  unfiltered_pcm = 0x20,
  no_scrolling = 0x40,
  wrap_text = 0x80,
};

// These read and write words at any alignment.
template <typename Word>
Word load_word(const uint8_t* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}
template <typename Word>
void store_word(uint8_t* bytes, Word word) {
  std::memcpy(bytes, &word, sizeof word);
}

// All 64 KiB. The registers in it are the state of the machine, not a copy of it.
struct Ram {
  // A new Ram is as at power-on, before a cart's ROM is copied in.
  Ram() { reset_registers(); }

  // Resets the registers, except the text cursor and the random state, which the caller seeds.
  void reset_registers();

  // These reach physical bytes, for registers and sound data, which no remapping moves.
  uint8_t& operator[](int address) { return bytes[address]; }
  uint8_t operator[](int address) const { return bytes[address]; }
  const uint8_t* at(int address) const { return bytes.data() + address; }
  uint8_t* at(int address) { return bytes.data() + address; }
  int register16(int address) const { return load_word<int16_t>(at(address)); }
  void set_register16(int address, int value) {
    store_word(at(address), static_cast<int16_t>(value));
  }
  bool has(Feature feature) const {
    return (bytes[addr::features] & static_cast<uint8_t>(feature)) != 0;
  }

  // These return the physical addresses of the sheet and the screen.
  int sheet_base() const { return surface_base(bytes[addr::sheet_page], addr::sheet); }
  int screen_base() const { return surface_base(bytes[addr::screen_page], addr::screen); }

  // These reach memory as a cart sees it: the address wraps, and the sheet and screen may be
  // remapped. GCC takes each handler of the dispatch loop to be rare, so it has to be told to
  // inline the longer reads there.
  uint8_t peek(int address) const { return bytes[physical(address)]; }
  [[gnu::always_inline]] int16_t peek2(int address) const { return peek_word<int16_t>(address); }
  [[gnu::always_inline]] int32_t peek4(int address) const { return peek_word<int32_t>(address); }
  void poke(int address, uint8_t value) { bytes[physical(address)] = value; }
  void poke2(int address, int16_t value) { poke_word(address, value); }
  void poke4(int address, int32_t value) { poke_word(address, value); }

  // These move blocks as a cart sees memory. A fill wraps at the end of RAM. The others are cut off
  // there, and past it a source reads as zero. A length below 1 does nothing.
  void read(int address, std::span<uint8_t> out) const;
  void write(int address, std::span<const uint8_t> data);
  void copy(int to, int from, int length);  // the blocks may overlap
  void fill(int address, uint8_t value, int length);

  template <class Io>
  void fields(Io& io) {
    io(bytes);
  }

  std::array<uint8_t, addr::end> bytes{};

 private:
  // This tests both page registers in one read, as their usual 0x00 and 0x60 spell the address of
  // the screen.
  bool remapped() const {
    return __builtin_expect(register16(addr::sheet_page) != addr::screen, false);
  }
  int surface_base(int page, int usual) const {
    return page << 8 == usual ? usual : moved_surface_base(page, usual);
  }
  int moved_surface_base(int page, int usual) const;

  int physical(int address) const {
    return remapped() ? remap(address & 0xffff) : address & 0xffff;
  }
  int remap(int address) const;

  bool is_contiguous(int address, int size) const {
    return !remapped() && (address & 0xffff) + size <= addr::end;
  }
  template <typename Word>
  [[gnu::always_inline]] Word peek_word(int address) const {
    if (is_contiguous(address, sizeof(Word))) return load_word<Word>(at(address & 0xffff));
    return static_cast<Word>(peek_bytewise(address, sizeof(Word)));
  }
  template <typename Word>
  void poke_word(int address, Word value) {
    if (is_contiguous(address, sizeof(Word))) return store_word(at(address & 0xffff), value);
    poke_bytewise(address, static_cast<uint32_t>(value), sizeof(Word));
  }
  uint32_t peek_bytewise(int address, int size) const;
  void poke_bytewise(int address, uint32_t value, int size);

  template <typename Visit>
  void for_each_run(int address, int length, Visit visit) const;
};

// The palettes, in the order that pal() numbers them.
enum class Palette { draw, display, secondary };
inline constexpr int palette_size = 16;
inline constexpr uint8_t transparent_bit = 0x10;  // in an entry of the draw palette

constexpr int palette_address(Palette which) {
  if (which == Palette::draw) return addr::draw_palette;
  return which == Palette::display ? addr::display_palette : addr::secondary_palette;
}
void reset_palette(Ram& ram, Palette which);
void reset_palettes(Ram& ram);

}  // namespace cantrip::machine
