#pragma once

namespace cantrip {

// Character classes that, unlike those of <cctype>, ignore the locale and take any char.

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

// Returns a digit's value, with a-z in either case as 10-35. Anything else, or a digit beyond the
// base, gives -1.
constexpr int digit_value(char c, int base = 36) {
  const int value = is_digit(c) ? c - '0' : is_letter(c) ? to_lower(c) - 'a' + 10 : base;
  return value < base ? value : -1;
}

}  // namespace cantrip
