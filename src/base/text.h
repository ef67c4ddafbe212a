#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/ascii.h"

namespace cantrip {

inline constexpr std::string_view utf8_mark = "\xef\xbb\xbf";  // a byte-order mark

// Converts a text file as people save it (with a byte-order mark, in UTF-16, with CRLF or CR) to
// UTF-8 with LF.
std::string normalize_text(std::string_view bytes);
bool is_utf16(std::string_view bytes);
bool is_utf8(std::string_view bytes);
// Returns the length of the well-formed UTF-8 character that `text` starts with, or 0.
size_t utf8_length(std::string_view text);

// Removes the first line from `text`, and returns it without its newline.
std::string_view take_line(std::string_view& text);
// Returns `text` without the white space at either end.
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view old, std::string_view with);
// Lowers the case of ASCII letters, and leaves every other byte alone.
std::string to_lower(std::string_view text);
// Quotes a piece of the user's file for a message, made short and printable.
std::string excerpt(std::string_view text);

// Reads all of `text` as an optional minus sign and digits. Anything else gives no value.
std::optional<int64_t> parse_integer(std::string_view text, int base = 10);
constexpr char digit_character(int value) { return "0123456789abcdefghijklmnopqrstuvwxyz"[value]; }
// Returns the lowest `digits` hex digits of `value`, in lower case.
std::string to_hex(uint32_t value, int digits);

// These two convert between views, since files are held in strings, and RAM and states in bytes.
inline std::span<const uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}
inline std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace cantrip
