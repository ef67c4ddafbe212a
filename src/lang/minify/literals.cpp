#include "lang/minify/literals.h"

#include "base/concat.h"
#include "base/text.h"

namespace cantrip::lang::minifier {
namespace {

// PICO-8 truncates a numeral, so this looks for the fewest digits that, rounded up, stay below the
// next number. Five are always enough.
std::string decimal_of_bits(uint32_t bits) {
  const uint64_t fraction = bits & 0xffff;
  std::string whole = std::to_string(bits >> 16);
  if (fraction == 0) return whole;
  for (uint64_t scale = 10;; scale *= 10) {
    const uint64_t digits = (fraction * scale + 0xffff) >> 16;
    if ((digits << 16) / scale != fraction) continue;
    return concat(whole == "0" ? "" : whole, ".", std::to_string(scale + digits).substr(1));
  }
}

}  // namespace

std::string signed_numeral(Fixed value) {
  return value.raw < 0 ? "-" + decimal_of_bits((-value).bits()) : decimal_of_bits(value.bits());
}

std::string unsigned_numeral(Fixed value) { return decimal_of_bits(value.bits()); }

std::string shortest_numeral(Fixed value) {
  std::string with_sign = signed_numeral(value);
  std::string without = unsigned_numeral(value);
  return with_sign.size() < without.size() ? with_sign : without;
}

std::string escaped(std::string_view text, char quote) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\0') {
      result += at + 1 < text.size() && is_digit(text[at + 1]) ? "\\000" : "\\0";
    } else if (c == '\n' || c == '\r') {
      result += c == '\n' ? "\\n" : "\\r";
    } else {
      if (c == quote || c == '\\') result += '\\';
      result += c;
    }
  }
  return result;
}

std::string string_literal(std::string_view text, std::string_view spelling) {
  std::string best = '"' + escaped(text, '"') + '"';
  if (text.find('"') != std::string_view::npos) {
    std::string other = '\'' + escaped(text, '\'') + '\'';
    if (other.size() < best.size()) best = std::move(other);
  }
  return !spelling.empty() && spelling.size() < best.size() ? std::string(spelling) : best;
}

}  // namespace cantrip::lang::minifier
