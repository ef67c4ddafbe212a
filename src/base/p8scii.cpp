#include "base/p8scii.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/text.h"

namespace cantrip {
namespace {

// The arrows and the O button end in U+FE0F, without which they are not glyphs.
// clang-format off
constexpr std::array<std::string_view, 32> below_space = {{
    {"\0", 1}, "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "\t", "\n", "ᵇ", "ᶜ", "\r", "ᵉ", "ᶠ",
    "▮", "■", "□", "⁙", "⁘", "‖", "◀", "▶", "「", "」", "¥", "•", "、", "。", "゛", "゜",
}};
constexpr std::array<std::string_view, 129> above_tilde = {
    "○",
    "█", "▒", "🐱", "⬇️", "░", "✽", "●", "♥", "☉", "웃", "⌂", "⬅️", "😐", "♪", "🅾️", "◆",
    "…", "➡️", "★", "⧗", "⬆️", "ˇ", "∧", "❎", "▤", "▥", "あ", "い", "う", "え", "お", "か",
    "き", "く", "け", "こ", "さ", "し", "す", "せ", "そ", "た", "ち", "つ", "て", "と", "な", "に",
    "ぬ", "ね", "の", "は", "ひ", "ふ", "へ", "ほ", "ま", "み", "む", "め", "も", "や", "ゆ", "よ",
    "ら", "り", "る", "れ", "ろ", "わ", "を", "ん", "っ", "ゃ", "ゅ", "ょ", "ア", "イ", "ウ", "エ",
    "オ", "カ", "キ", "ク", "ケ", "コ", "サ", "シ", "ス", "セ", "ソ", "タ", "チ", "ツ", "テ", "ト",
    "ナ", "ニ", "ヌ", "ネ", "ノ", "ハ", "ヒ", "フ", "ヘ", "ホ", "マ", "ミ", "ム", "メ", "モ", "ヤ",
    "ユ", "ヨ", "ラ", "リ", "ル", "レ", "ロ", "ワ", "ヲ", "ン", "ッ", "ャ", "ュ", "ョ", "◜", "◝",
};
// clang-format on

std::string_view spelling(uint8_t code) {
  return code < ' ' ? below_space[code] : above_tilde[code - 127];
}

struct Glyph {
  uint8_t code;
  size_t length;  // of its UTF-8
};

// Unverified: PICO-8 copies its small capitals as the italics U+1D622 to U+1D63B.
std::optional<Glyph> italic_at(std::string_view utf8) {
  if (utf8.size() < 4 || !utf8.starts_with("\xf0\x9d\x98")) return std::nullopt;
  const int letter = static_cast<uint8_t>(utf8[3]) - 0xa2;
  if (letter < 0 || letter >= 26) return std::nullopt;
  return Glyph{static_cast<uint8_t>('A' + letter), 4};
}

using Spelled = std::pair<std::string_view, uint8_t>;

std::vector<Spelled> sorted_spellings() {
  std::vector<Spelled> all;
  for (int code = 0; code < 256; ++code) {
    const auto byte = static_cast<uint8_t>(code);
    if (byte < ' ' || byte > '~') all.emplace_back(spelling(byte), byte);
  }
  std::sort(all.begin(), all.end());
  return all;
}

// No spelling starts with another, so only the last that sorts before the text can match it.
Glyph glyph_at(std::string_view utf8) {
  const auto first = static_cast<uint8_t>(utf8[0]);
  if (first < 0xc2) return {first, 1};
  static const std::vector<Spelled> spellings = sorted_spellings();
  const auto& [glyph, code] =
      *std::prev(std::upper_bound(spellings.begin(), spellings.end(), Spelled{utf8, 255}));
  if (utf8.starts_with(glyph)) return {code, glyph.size()};
  return italic_at(utf8).value_or(Glyph{first, 1});
}

}  // namespace

std::string utf8_to_p8scii(std::string_view utf8) {
  std::string p8scii;
  p8scii.reserve(utf8.size());
  while (!utf8.empty()) {
    const Glyph glyph = glyph_at(utf8);
    p8scii += static_cast<char>(glyph.code);
    utf8.remove_prefix(glyph.length);
  }
  return p8scii;
}

size_t glyph_length(std::string_view utf8) { return glyph_at(utf8).length; }

std::string p8scii_to_utf8(std::string_view p8scii) {
  std::string utf8;
  utf8.reserve(p8scii.size());
  for (const char character : p8scii) {
    if (character >= ' ' && character <= '~') {
      utf8 += character;
    } else {
      utf8 += spelling(static_cast<uint8_t>(character));
    }
  }
  return utf8;
}

std::string p8scii_to_file_name(std::string_view p8scii) {
  std::string name;
  while (!p8scii.empty()) {
    const std::string_view character = p8scii.substr(0, std::max<size_t>(utf8_length(p8scii), 1));
    name += character.size() > 1 ? std::string(character) : p8scii_to_utf8(character);
    p8scii.remove_prefix(character.size());
  }
  return name;
}

}  // namespace cantrip
