#include "devtools/lsp/hover_text.h"

#include <algorithm>
#include <array>

#include "base/base64.h"
#include "base/concat.h"
#include "base/picture.h"
#include "base/text.h"
#include "cart/png.h"

namespace cantrip::devtools::lsp {
namespace {

// A cart's comments are shown as text, so nothing in them may start a link, a tag or emphasis.
std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<&~|").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' ? "  \n" : std::string(1, c);
  }
  return escaped;
}

// The fence is longer than any run of backticks in the code.
std::string fenced(std::string_view code, std::string_view language) {
  std::string fence = "```";
  while (code.find(fence) != std::string_view::npos) fence += '`';
  return concat(fence, language, '\n', code, '\n', fence);
}

// Unicode has squares of nine colours, so the colours that are left over are circles. Colour 0 is
// transparent in a sprite.
std::string picture_as_symbols(const language::Thumbnail& picture) {
  constexpr std::array<std::string_view, 16> symbols = {
      "  ",   "🔵",    "🟣", "🟢", "🟫", "⬛",    "⚪", "⬜",
      "🟥", "🟧", "🟨", "🟩", "🟦", "🟪", "🔴", "🟠"};
  constexpr int longest_side = 32;
  const int step = (std::max(picture.width, picture.height) + longest_side - 1) / longest_side;
  std::string text;
  for (int y = 0; y < picture.height; y += step) {
    if (y > 0) text += '\n';
    for (int x = 0; x < picture.width; x += step) {
      text += symbols[picture.pixels[y * picture.width + x] % symbols.size()];
    }
  }
  return text;
}

std::string picture_as_image(const language::Thumbnail& picture) {
  const int scale = std::clamp(128 / std::max(picture.width, picture.height), 2, 12);
  cart::Image image = cart::Image::filled(picture.width * scale, picture.height * scale, {});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) =
          cart::Rgba::opaque(palette[picture.pixels[y / scale * picture.width + x / scale]]);
    }
  }
  return concat("![picture](data:image/png;base64,", encode_base64(cart::encode_png(image)), ')');
}

}  // namespace

std::string hover_text(const language::Hover& hover, HoverStyle style) {
  std::string text;
  const auto add = [&](const std::string& block) {
    text += concat(text.empty() ? "" : "\n\n", block);
  };
  const auto add_code = [&](const std::string& code, std::string_view language) {
    if (!trim(code).empty()) add(style.is_markdown ? fenced(code, language) : code);
  };
  add_code(hover.code, "lua");
  for (const std::string& paragraph : hover.paragraphs) {
    add(style.is_markdown ? escape_markdown(paragraph) : paragraph);
  }
  if (hover.picture && style.is_markdown && style.has_images) {
    add(picture_as_image(*hover.picture));
  } else if (hover.picture) {
    add_code(picture_as_symbols(*hover.picture), "text");
  }
  add_code(hover.example, "lua");
  return text;
}

}  // namespace cantrip::devtools::lsp
