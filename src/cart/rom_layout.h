#pragma once

namespace cantrip::cart::rom_layout {

struct Region {
  int address;
  int size;
};

inline constexpr Region sprites{0x0000, 0x2000};
inline constexpr Region lower_map{0x1000, 0x1000};  // rows 32-63, over sprites 128-255
inline constexpr Region map{0x2000, 0x1000};        // rows 0-31
inline constexpr Region flags{0x3000, 0x100};
inline constexpr Region music{0x3100, 0x100};
inline constexpr Region sounds{0x3200, 0x1100};
inline constexpr Region code{0x4300, 0x3d00};  // only in a .p8.png or .p8.rom
inline constexpr int image_size = code.address + code.size;

inline constexpr int sound_size = 68;
inline constexpr int sound_header = 64;  // after 32 notes: filters, speed, loop start and end

}  // namespace cantrip::cart::rom_layout
