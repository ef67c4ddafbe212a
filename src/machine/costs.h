#pragma once

#include <algorithm>

// What drawing and memory calls cost in system cycles, on top of the instructions that call them.
// Unverified: PICO-8 documents none of this. The figures come from its wiki, except where noted.
// Pixels are counted after clipping.
namespace cantrip::machine::cost {

inline constexpr int cls = 2048;
inline constexpr int invisible = 2;

// This is the cost of rectangles, their sides, and lines that are level or upright.
constexpr int fill(int pixels) { return 2 * std::max(1, pixels / 16); }
constexpr int line(int pixels, bool clipped) { return pixels + pixels % 2 + (clipped ? 2 : 0); }
// An oval has the semi-axes a and b. The wiki gives only circles, and this extends its formula.
constexpr int oval(int a, int b) { return 4 + 4 * (a + b); }
constexpr int oval_fill(int a, int b) { return 2 * a * ((b + 9) / 4); }

// A sprite is charged for its transparent pixels too. That tline() costs the same is a guess.
constexpr int sprite(int pixels) { return 2 * pixels; }

// The costs of print() are fitted to readings of PICO-8's CPU meter.
inline constexpr int print = 76;
inline constexpr int character = 25;
inline constexpr int one_off_glyph = 48;  // on top of its control code and a character
// PICO-8's manual says that an outlined character costs about twice as much as a plain one.
inline constexpr int outline = character;

constexpr int copy(int bytes) { return 2 * (std::max(0, bytes) + 1); }
constexpr int set(int bytes) { return 2 * std::max(1, (bytes + 1) / 2); }
// This cost is a guess: PICO-8's changelog says only that values after the first are not free.
constexpr int peek_or_poke(int values) { return 2 * std::max(0, values - 1); }

}  // namespace cantrip::machine::cost
