#include "base/fixed_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cantrip {
namespace {

// The tables are made by the compiler. No entry is within 6e-5 of a rounding tie, so the last bits
// of these series cannot matter.

// Computes the sine by Taylor's series, for 0 <= x <= pi/2.
constexpr double series_sin(double x) {
  double sum = 1;
  for (int n = 20; n > 0; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
  return sum * x;
}

// Computes the arctangent by Euler's series, for 0 <= x <= 1.
constexpr double series_atan(double x) {
  const double ratio = x * x / (1 + x * x);
  double sum = 1;
  for (int n = 80; n > 0; n -= 2) sum = 1 + sum * ratio * n / (n + 1);
  return sum * x / (1 + x * x);
}

constexpr int32_t nearest(double positive) {
  const auto whole = static_cast<int32_t>(positive);
  return positive - whole < 0.5 ? whole : whole + 1;
}

constexpr int steps_per_quarter = 4096;
constexpr auto quarter_sine = [] {
  std::array<int32_t, steps_per_quarter + 1> table{};
  for (int i = 0; i <= steps_per_quarter; ++i) {
    table[i] = nearest(Fixed::one * series_sin(i * std::numbers::pi / (2 * steps_per_quarter)));
  }
  return table;
}();

// The table of angles divides the slopes from 0 to 1 into this many steps.
constexpr int slope_steps = 2048;
constexpr auto slope_angle = [] {
  std::array<int16_t, slope_steps + 1> table{};
  for (int i = 0; i <= slope_steps; ++i) {
    const double radians = series_atan(static_cast<double>(i) / slope_steps);
    table[i] = static_cast<int16_t>(nearest(Fixed::one * radians / (2 * std::numbers::pi)));
  }
  return table;
}();

constexpr int32_t quarter_turn = Fixed::one / 4;

int32_t first_quadrant_angle(int64_t run, int64_t rise) {
  if (run == 0) return quarter_turn;
  constexpr int slope_per_step = Fixed::one / slope_steps;
  const int64_t slope = rise * Fixed::one / run;
  if (slope <= Fixed::one) return slope_angle[static_cast<int>(slope / slope_per_step)];
  const int64_t inverse = int64_t{Fixed::one} * Fixed::one / slope;
  return quarter_turn - slope_angle[static_cast<int>(inverse / slope_per_step)];
}

}  // namespace

Fixed sqrt(Fixed x) {
  if (x.raw <= 0) return {};
  // IEEE 754 rounds a square root correctly, so below 2^52 its floor is exact on every platform.
  return {static_cast<int32_t>(std::sqrt(static_cast<double>(x.raw) * Fixed::one))};
}

// Each fixed-point product loses bits, so the order of the multiplications is part of the result.
Fixed power(Fixed base, Fixed exponent) {
  Fixed result{Fixed::one};
  if (exponent.raw < 0) {
    base = result / base;
    exponent = -exponent;
  }
  Fixed square = base;
  for (uint32_t whole = exponent.bits() >> 16; whole != 0; whole >>= 1) {
    if ((whole & 1) != 0) result = result * square;
    square = square * square;
  }
  uint32_t fraction = exponent.bits() << 16;
  if (fraction != 0 && base.raw <= 0) return {};
  for (Fixed root = base; fraction != 0; fraction <<= 1) {
    root = sqrt(root);
    if ((fraction >> 31) != 0) result = result * root;
  }
  return result;
}

Fixed sin(Fixed angle) {
  constexpr uint32_t steps_per_half = 2 * steps_per_quarter;
  const uint32_t step = (angle.bits() + 2) >> 2;
  const uint32_t within_half = step % steps_per_half;
  const int32_t height = quarter_sine[std::min(within_half, steps_per_half - within_half)];
  return {(step & steps_per_half) != 0 ? height : -height};
}

Fixed cos(Fixed angle) { return sin(angle - Fixed{quarter_turn}); }

Fixed atan2(Fixed dx, Fixed dy) {
  // Unverified: that only dy saturates is inferred from atan2(-32768, -32768) being 0x0.6003.
  int32_t angle = first_quadrant_angle(std::abs(int64_t{dx.raw}), abs(dy).raw);
  if (dx.raw < 0) angle = 2 * quarter_turn - angle;
  if (dy.raw > 0) angle = -angle & (Fixed::one - 1);
  return {angle};
}

}  // namespace cantrip
