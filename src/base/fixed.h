#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>

namespace cantrip {

// PICO-8's only number type: 16.16 fixed point, wrapping on overflow.
struct Fixed {
  int32_t raw = 0;

  static constexpr int32_t one = 0x10000;
  static constexpr int32_t largest = INT32_MAX;

  // Makes a number from the low 32 bits of `bits`, so that overflow wraps.
  static constexpr Fixed from_raw(int64_t bits) { return {static_cast<int32_t>(bits)}; }
  static constexpr Fixed from_int(int64_t whole) { return from_raw(whole << 16); }

  constexpr uint32_t bits() const { return static_cast<uint32_t>(raw); }
  // Rounds down, as the API does wherever it needs an integer.
  constexpr int to_int() const { return raw >> 16; }

  constexpr auto operator<=>(const Fixed&) const = default;  // NOLINT(modernize-use-nullptr)
};

constexpr Fixed operator+(Fixed a, Fixed b) { return Fixed::from_raw(a.bits() + b.bits()); }
constexpr Fixed operator-(Fixed a, Fixed b) { return Fixed::from_raw(a.bits() - b.bits()); }
constexpr Fixed operator-(Fixed a) { return Fixed{} - a; }
constexpr Fixed operator*(Fixed a, Fixed b) {
  return Fixed::from_raw(int64_t{a.raw} * b.raw >> 16);
}

// Division rounds toward zero. Unlike the other operators it saturates, even for a divisor of zero.
constexpr Fixed operator/(Fixed a, Fixed b) {
  if (b.raw == Fixed::one) return a;
  if (b.raw != 0) {
    const int64_t quotient = int64_t{a.raw} * Fixed::one / b.raw;
    if (quotient >= -Fixed::largest && quotient <= Fixed::largest) return Fixed::from_raw(quotient);
  }
  return {(a.raw ^ b.raw) >= 0 ? Fixed::largest : -Fixed::largest};
}

// The remainder is never negative, whatever the signs of the operands.
constexpr Fixed operator%(Fixed a, Fixed b) {
  if (b.raw == 0) return {};
  const int32_t magnitude = b.raw == INT32_MIN ? Fixed::largest : b.raw < 0 ? -b.raw : b.raw;
  const int32_t remainder = a.raw % magnitude;
  return {remainder < 0 ? remainder + magnitude : remainder};
}

constexpr Fixed operator&(Fixed a, Fixed b) { return {a.raw & b.raw}; }
constexpr Fixed operator|(Fixed a, Fixed b) { return {a.raw | b.raw}; }
constexpr Fixed operator^(Fixed a, Fixed b) { return {a.raw ^ b.raw}; }
constexpr Fixed operator~(Fixed a) { return {~a.raw}; }

constexpr Fixed floor(Fixed a) { return {a.raw & -Fixed::one}; }
constexpr Fixed ceil(Fixed a) { return floor(a + Fixed{Fixed::one - 1}); }
constexpr Fixed floor_divide(Fixed a, Fixed b) { return floor(a / b); }
constexpr Fixed abs(Fixed a) {
  return a.raw == INT32_MIN ? Fixed{Fixed::largest} : a.raw < 0 ? -a : a;
}
// The sign of zero is 1.
constexpr Fixed sign(Fixed a) { return Fixed::from_int(a.raw < 0 ? -1 : 1); }
constexpr Fixed middle(Fixed a, Fixed b, Fixed c) {
  return {std::clamp(c.raw, std::min(a.raw, b.raw), std::max(a.raw, b.raw))};
}

// A negative count shifts the other way, and to the right that is a logical shift.
constexpr Fixed shift_bits_left(Fixed a, int count) {
  if (count <= -32 || count >= 32) return {};
  return Fixed::from_raw(count >= 0 ? a.bits() << count : a.bits() >> -count);
}
constexpr Fixed shift_left(Fixed a, Fixed count) { return shift_bits_left(a, count.to_int()); }
constexpr Fixed shift_right_logical(Fixed a, Fixed count) {
  return shift_bits_left(a, -count.to_int());
}
constexpr Fixed shift_right(Fixed a, Fixed count) {
  const int places = count.to_int();
  return places < 0 ? shift_bits_left(a, -places) : Fixed{a.raw >> (places < 31 ? places : 31)};
}
constexpr Fixed rotate_left(Fixed a, Fixed count) {
  return Fixed::from_raw(std::rotl(a.bits(), count.to_int() & 31));
}
constexpr Fixed rotate_right(Fixed a, Fixed count) {
  return Fixed::from_raw(std::rotr(a.bits(), count.to_int() & 31));
}

}  // namespace cantrip
