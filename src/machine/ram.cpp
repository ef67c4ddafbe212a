#include "machine/ram.h"

#include <algorithm>

#include "base/picture.h"

namespace cantrip::machine {
namespace {

// A cart can name no longer block, since lengths are signed 16-bit numbers.
constexpr int max_block_length = 0x7fff;

}  // namespace

void reset_palette(Ram& ram, Palette which) {
  static constexpr std::array<std::array<uint8_t, palette_size>, 3> initial = {{
      {transparent_bit, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
      {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
      {0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67, 0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e,
       0xef},
  }};
  store_word(ram.at(palette_address(which)), initial[static_cast<int>(which)]);
}

void reset_palettes(Ram& ram) {
  for (const Palette which : {Palette::draw, Palette::display, Palette::secondary}) {
    reset_palette(ram, which);
  }
}

void Ram::reset_registers() {
  for (int address = addr::registers; address < addr::registers_end; ++address) {
    const bool is_cursor =
        address == addr::home_x || address == addr::cursor_x || address == addr::cursor_y;
    const bool is_random = address >= addr::random_state && address < addr::buttons;
    if (!is_cursor && !is_random) bytes[address] = 0;
  }
  reset_palettes(*this);
  bytes[addr::clip_right] = bytes[addr::clip_bottom] = screen_size;
  bytes[addr::pen_color] = 6;
  bytes[addr::screen_page] = addr::screen >> 8;
  bytes[addr::map_page] = addr::map >> 8;
  bytes[addr::map_width] = 128;
  bytes[addr::bitplanes] = 0xff;
}

// Released carts leave junk in the page registers, and rely on such values being ignored.
int Ram::moved_surface_base(int page, int usual) const {
  const int base = page << 8;
  if (base == addr::sheet || base == addr::screen) return base;
  const int map_base = bytes[addr::map_page] << 8;
  const bool overlaps_map = map_base >= addr::upper_memory && map_base < base + surface_bytes;
  return base >= addr::upper_memory && base % surface_bytes == 0 && !overlaps_map ? base : usual;
}

int Ram::remap(int address) const {
  const int offset = address % surface_bytes;
  if (address - offset == addr::sheet) return sheet_base() + offset;
  if (address - offset == addr::screen) return screen_base() + offset;
  return address;
}

uint32_t Ram::peek_bytewise(int address, int size) const {
  uint32_t value = 0;
  for (int i = 0; i < size; ++i) value |= uint32_t{peek((address & 0xffff) + i)} << 8 * i;
  return value;
}

void Ram::poke_bytewise(int address, uint32_t value, int size) {
  for (int i = 0; i < size; ++i) poke((address & 0xffff) + i, static_cast<uint8_t>(value >> 8 * i));
}

// Calls visit(physical address, offset in the block, length) for each part that is in one piece.
template <typename Visit>
void Ram::for_each_run(int address, int length, Visit visit) const {
  address &= 0xffff;
  length = std::min(length, addr::end - address);
  for (int done = 0; done < length;) {
    const int run = std::min(length - done, surface_bytes - (address + done) % surface_bytes);
    visit(physical(address + done), done, run);
    done += run;
  }
}

void Ram::read(int address, std::span<uint8_t> out) const {
  std::fill(out.begin(), out.end(), 0);
  for_each_run(address, static_cast<int>(out.size()),
               [&](int from, int offset, int run) { std::memcpy(&out[offset], at(from), run); });
}

void Ram::write(int address, std::span<const uint8_t> data) {
  for_each_run(address, static_cast<int>(data.size()),
               [&](int to, int offset, int run) { std::memcpy(at(to), &data[offset], run); });
}

void Ram::copy(int to, int from, int length) {
  if (length <= 0) return;
  length = std::min(length, max_block_length);
  if (is_contiguous(to, length) && is_contiguous(from, length)) {
    std::memmove(at(to & 0xffff), at(from & 0xffff), length);
    return;
  }
  // Remapping lets two addresses name one byte, so no direction of copying is safe without a
  // buffer.
  std::array<uint8_t, max_block_length> buffer;  // NOLINT(*-member-init): read() fills it
  const std::span block = std::span(buffer).first(length);
  read(from, block);
  write(to, block);
}

void Ram::fill(int address, uint8_t value, int length) {
  const auto fill_run = [&](int to, int, int run) { std::memset(at(to), value, run); };
  for_each_run(address, length, fill_run);
  if (const int room = addr::end - (address & 0xffff); length > room) {
    for_each_run(0, length - room, fill_run);
  }
}

}  // namespace cantrip::machine
