#include "base/fixed_text.h"

#include <algorithm>
#include <cstdlib>

#include "base/concat.h"
#include "base/text.h"

namespace cantrip {
namespace {

struct Digits {
  std::string_view whole;
  std::string_view fraction;
};

// Each take_ function removes what it reads from the front of `text`.

bool take(std::string_view& text, char lower_case) {
  if (text.empty() || to_lower(text.front()) != lower_case) return false;
  text.remove_prefix(1);
  return true;
}

bool take_sign_is_minus(std::string_view& text) { return !take(text, '+') && take(text, '-'); }

int take_base(std::string_view& text) {
  if (text.size() < 2 || text[0] != '0') return 10;
  const char prefix = to_lower(text[1]);
  if (prefix != 'x' && prefix != 'b') return 10;
  text.remove_prefix(2);
  return prefix == 'x' ? 16 : 2;
}

std::string_view take_run(std::string_view& text, int base) {
  size_t length = 0;
  while (length < text.size() && digit_value(text[length], base) >= 0) ++length;
  const std::string_view run = text.substr(0, length);
  text.remove_prefix(length);
  return run;
}

std::optional<int64_t> take_exponent(std::string_view& text) {
  if (!take(text, 'e')) return 0;
  const bool negative = take_sign_is_minus(text);
  const std::string_view digits = take_run(text, 10);
  if (digits.empty()) return std::nullopt;
  constexpr int64_t beyond_any_double = 100'000'000;
  int64_t value = 0;
  for (const char digit : digits) value = std::min(value * 10 + (digit - '0'), beyond_any_double);
  return negative ? -value : value;
}

// Digits that fall outside the 32 bits are dropped, at either end.
Fixed exact_value(const Digits& digits, int base) {
  uint32_t whole = 0;
  for (const char digit : digits.whole) whole = whole * base + digit_value(digit, base);
  uint32_t raw = whole << 16;
  uint32_t unit = Fixed::one;
  for (const char digit : digits.fraction) {
    unit /= base;
    raw += unit * digit_value(digit, base);
  }
  return Fixed::from_raw(raw);
}

// PICO-8 reads a double, truncates it to a saturated 64-bit integer and keeps the low bits.
Fixed decimal_value(const Digits& digits, int64_t exponent) {
  constexpr size_t digits_that_cannot_saturate = 14;
  if (digits.fraction.empty() && exponent == 0 &&
      digits.whole.size() <= digits_that_cannot_saturate) {
    return exact_value(digits, 10);
  }
  // Written without a point, the numeral reads the same in every locale.
  const std::string numeral = concat(digits.whole, digits.fraction, 'e',
                                     exponent - static_cast<int64_t>(digits.fraction.size()));
  const double raw = std::strtod(numeral.c_str(), nullptr) * Fixed::one;
  return Fixed::from_raw(raw < 0x1p63 ? static_cast<int64_t>(raw) : INT64_MAX);
}

}  // namespace

std::optional<Fixed> parse_number(std::string_view text) {
  text = trim(text);
  const bool negative = take_sign_is_minus(text);
  const int base = take_base(text);
  Digits digits{take_run(text, base), {}};
  if (take(text, '.')) digits.fraction = take_run(text, base);
  if (digits.whole.empty() && digits.fraction.empty()) return std::nullopt;
  const std::optional<int64_t> exponent = base == 10 ? take_exponent(text) : 0;
  if (!exponent || !text.empty()) return std::nullopt;
  const Fixed magnitude = base == 10 ? decimal_value(digits, *exponent) : exact_value(digits, base);
  return negative ? -magnitude : magnitude;
}

std::string to_string(Fixed number) {
  constexpr uint32_t scale = 10000;
  const uint32_t magnitude = number.raw < 0 ? (-number).bits() : number.bits();
  const uint32_t scaled = magnitude % Fixed::one * scale;
  // PICO-8 rounds to the nearest, except that a fraction within 0.0001 of a whole number is
  // dropped.
  const uint32_t rounded = scaled < Fixed::one ? 0
                           : scaled > (scale - 1) * Fixed::one
                               ? scale
                               : (scaled + Fixed::one / 2) / Fixed::one;

  std::string text = number.raw < 0 ? "-" : "";
  text += std::to_string(magnitude / Fixed::one + rounded / scale);
  uint32_t decimals = rounded % scale;
  if (decimals != 0) text += '.';
  for (uint32_t unit = scale / 10; decimals != 0; unit /= 10) {
    text += static_cast<char>('0' + decimals / unit);
    decimals %= unit;
  }
  return text;
}

}  // namespace cantrip
