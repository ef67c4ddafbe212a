#include <algorithm>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/text.h"
#include "script/convert.h"
#include "script/costs.h"
#include "script/vm.h"

namespace cantrip::natives {
namespace {

// The bits of the flags of tostr() and tonum().
constexpr int as_hex = 1;
constexpr int as_raw = 2;
constexpr int zero_on_failure = 4;

bool has_text(const Call& call) { return call[0].is_string() || call[0].is_number(); }

std::string_view first_text(Call& call) {
  return call[0].is_string() ? call[0].text() : call.text(0);
}

std::string formatted(Fixed number, int flags) {
  if ((flags & as_hex) == 0) return (flags & as_raw) != 0 ? concat(number.raw) : to_string(number);
  return concat("0x", to_hex(number.bits() >> 16, 4), (flags & as_raw) != 0 ? "" : ".",
                to_hex(number.bits(), 4));
}

// Reads text as hex for tonum()'s flag. Every character counts, and one that is no digit counts as
// 0.
uint32_t fold_hex(std::string_view text) {
  uint32_t bits = 0;
  for (const char character : text) {
    bits = bits * 16 + std::max(digit_value(character, 16), 0);
  }
  return bits;
}

uint32_t leading_decimal(std::string_view text) {
  text = trim(text);
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  uint32_t bits = 0;
  for (size_t at = 0; at < text.size() && is_digit(text[at]); ++at) {
    bits = bits * 10 + (text[at] - '0');
  }
  return is_negative ? 0 - bits : bits;
}

}  // namespace

Outcome api_sub(Call& call) {
  if (!has_text(call)) return call.results(Value{});
  const std::string_view text = first_text(call);
  const auto size = std::ssize(text);
  const auto from_start = [size](int64_t place) { return place < 0 ? size + place + 1 : place; };
  const int64_t first = std::max<int64_t>(from_start(call.integer(1)), 1);
  int64_t last = size;
  // Old carts pass something that is no number, such as `true`, to ask for one character.
  if (call.has(2)) last = call.vm.number_in(call[2]) ? from_start(call.integer(2)) : first;
  last = std::min<int64_t>(last, size);
  if (first > last) return call.results("");
  constexpr int characters_per_cycle = 32;  // Unverified: it is known only to grow with length.
  call.charge((last - first) / characters_per_cycle);
  return call.results(
      text.substr(static_cast<size_t>(first - 1), static_cast<size_t>(last - first + 1)));
}

Outcome api_split(Call& call) {
  if (!has_text(call)) return call.results();
  std::string_view text = first_text(call);
  const bool converts = call.count() < 3 || call[2] != Value::boolean(false);
  const std::string_view separator = call[1].is_string() ? call[1].text() : ",";
  const int group = call[1].is_number() ? std::max(call.integer(1), 1) : separator.empty() ? 1 : 0;
  call.spend_work(work::convert_byte, std::ssize(text));

  Table* pieces = call.heap.new_table();
  int count = 0;
  const auto add = [&](std::string_view piece) {
    const std::optional<Fixed> number = converts ? parse_number(piece) : std::nullopt;
    // The array would double like this anyway; doing it here spares a rehash.
    if (count == std::ssize(array_of(pieces))) resize(call.heap, pieces, std::max(2 * count, 1), 0);
    array_of(pieces)[count++] = number ? Value{*number} : call.vm.string(piece);
  };
  for (bool more = group == 0 || !text.empty();
       more && count < static_cast<int>(max_array_size) - 1;) {
    const size_t end = group == 0 ? text.find(separator[0]) : group;
    add(text.substr(0, end));
    more = end < text.size();
    if (more) text.remove_prefix(group == 0 ? end + 1 : end);
  }
  return call.results(pieces);
}

Outcome api_ord(Call& call) {
  if (!has_text(call)) return call.results(Value{});
  const std::string_view text = first_text(call);
  const int first = call.integer(1, 1) - 1;
  if (call.has(2) && call.integer(2) < 1) return call.results();
  if (first < 0 || first >= std::ssize(text)) return call.results(Value{});
  if (call.count() < 3) return call.results(static_cast<uint8_t>(text[first]));
  const auto count = std::min<int64_t>(call.integer(2, 1), std::ssize(text) - first);
  return call.many_results(static_cast<int>(count),
                           [&](int index) { return static_cast<uint8_t>(text[first + index]); });
}

Outcome api_chr(Call& call) {
  if (call.count() == 1) {
    return call.results(call.vm.character(static_cast<uint8_t>(call.integer(0))));
  }
  std::string text(call.count(), '\0');
  for (int index = 0; index < call.count(); ++index) {
    text[index] = static_cast<char>(call.integer(index));
  }
  return call.results(text);
}

Outcome api_tostr(Call& call) {
  if (call.count() == 0) return call.results("");
  if (call[0].is_string()) return call.results(call[0]);
  if (call.has_tostring(0)) return call.again_after_tostring();
  const int flags = call[1] == Value::boolean(true) ? as_hex : call.integer(1);
  if (call[0].is_number()) {
    call.charge(script::cost::number_to_text);
    return call.results(formatted(call[0].number(), flags));
  }
  const bool shows_identity = call.flag(1) && (call[0].is_table() || call[0].is_function());
  return call.results(shows_identity ? to_lua_text(call[0]) : to_text(call[0]));
}

Outcome api_tonum(Call& call) {
  const Value value = call[0];
  const int flags = call.integer(1);
  const bool is_raw = (flags & as_raw) != 0;
  const auto scaled = [is_raw](uint32_t bits) {
    return is_raw ? Fixed::from_raw(bits) : Fixed::from_int(bits);
  };
  if (value.is_number()) return call.results(value);
  if (value.is_boolean()) return call.results(scaled(value.is_true() ? 1 : 0));
  if (!value.is_string()) return call.results();

  call.spend_work(work::parse_digit, std::ssize(value.text()));
  if ((flags & as_hex) != 0) return call.results(scaled(fold_hex(value.text())));
  if (is_raw) return call.results(scaled(leading_decimal(value.text())));
  if (const std::optional<Fixed> number = parse_number(value.text())) return call.results(*number);
  return (flags & zero_on_failure) != 0 ? call.results(0) : call.results();
}

}  // namespace cantrip::natives
