#include "base/text.h"

#include <algorithm>
#include <charconv>
#include <locale>

namespace cantrip {
namespace {

// C++20 deprecates this facet for one on char8_t, which older standard libraries lack.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
struct Utf16Decoder : std::codecvt<char16_t, char, std::mbstate_t> {};
#pragma GCC diagnostic pop

// `text` starts with its byte-order mark. Malformed text is returned as it is, for its reader to
// refuse.
std::string utf16_to_utf8(std::string_view text) {
  const auto bytes = as_bytes(text);
  const size_t high = bytes[0] == 0xfe ? 0 : 1;
  std::u16string units;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    units += static_cast<char16_t>(bytes[at + high] << 8 | bytes[at + 1 - high]);
  }
  std::string utf8(3 * units.size(), '\0');
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char* written = nullptr;
  const auto result = Utf16Decoder().out(state, units.data(), units.data() + units.size(), read,
                                         utf8.data(), utf8.data() + utf8.size(), written);
  return result == Utf16Decoder::error ? std::string(text) : std::string(utf8.data(), written);
}

// A lone CR is a character that carts use in strings, unless the file has no other line ends.
void normalize_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  if (text.find('\n') == std::string::npos) {
    std::replace(text.begin(), text.end(), '\r', '\n');
    return;
  }
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
  }
  text.resize(kept);
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

std::string normalize_text(std::string_view bytes) {
  std::string text = is_utf16(bytes) ? utf16_to_utf8(bytes) : std::string(bytes);
  if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  normalize_line_ends(text);
  return text;
}

size_t utf8_length(std::string_view text) {
  const auto bytes = as_bytes(text);
  if (bytes.empty()) return 0;
  if (bytes[0] < 0x80) return 1;
  const size_t length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
  if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || bytes.size() < length) return 0;
  for (size_t i = 1; i < length; ++i) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
  }
  const int start = bytes[0] << 8 | bytes[1];
  const bool overlong = (start >= 0xe000 && start < 0xe0a0) || (start >= 0xf000 && start < 0xf090);
  const bool surrogate = start >= 0xeda0 && start < 0xee00;
  return overlong || surrogate || start >= 0xf490 ? 0 : length;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& character : lower) character = to_lower(character);
  return lower;
}

std::string excerpt(std::string_view text) {
  constexpr size_t longest = 40;
  std::string shown;
  while (!text.empty() && shown.size() < longest) {
    const size_t length = utf8_length(text);
    const bool printable = length > 1 || (length == 1 && text[0] >= ' ' && text[0] <= '~');
    shown += printable ? text.substr(0, length) : "?";
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return "'" + shown + (text.empty() ? "'" : "...'");
}

std::optional<int64_t> parse_integer(std::string_view text, int base) {
  int64_t value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value, base);
  if (error != std::errc{} || end != last) return std::nullopt;
  return value;
}

std::string to_hex(uint32_t value, int digits) {
  std::string text;
  while (digits-- > 0) text += digit_character(static_cast<int>(value >> 4 * digits & 15));
  return text;
}

bool is_utf8(std::string_view bytes) {
  while (const size_t length = utf8_length(bytes)) bytes.remove_prefix(length);
  return bytes.empty();
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view with) {
  std::string result;
  for (size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

}  // namespace cantrip
