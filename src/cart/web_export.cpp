#include "cart/web_export.h"

#include <algorithm>

#include "base/base64.h"
#include "base/concat.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "cart/names.h"
#include "cart/png.h"
#include "cart/rom_layout.h"

namespace cantrip::cart {
namespace {

constexpr std::string_view script_quotes = "`\"'";
constexpr size_t longest_script_string = 255;

// Removes any white space from the start of `text`, and then `wanted` if that is next.
bool take_mark(std::string_view& text, char wanted) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  const bool is_next = text.starts_with(wanted);
  if (is_next) text.remove_prefix(1);
  return is_next;
}

// Returns all that follows the bracket of the first `variable=[` whose array is not empty.
std::optional<std::string_view> find_array(std::string_view text, std::string_view variable) {
  for (size_t at = text.find(variable); at != text.npos; at = text.find(variable)) {
    text.remove_prefix(at + variable.size());
    if (take_mark(text, '=') && take_mark(text, '[') && !take_mark(text, ']')) return text;
  }
  return std::nullopt;
}

// Calls `take_item` on each item of an array, and returns whether the closing bracket was reached.
template <typename TakeItem>
bool take_items(std::string_view text, TakeItem take_item) {
  while (!take_mark(text, ']')) {
    if (!take_item(text)) return false;
    if (!take_mark(text, ',')) return take_mark(text, ']');
  }
  return true;
}

std::optional<char> take_byte(std::string_view& text) {
  const int base = text.starts_with("0x") ? 16 : 10;
  if (base == 16) text.remove_prefix(2);
  int value = -1;
  for (; !text.empty() && digit_value(text.front(), base) >= 0; text.remove_prefix(1)) {
    value = std::max(value, 0) * base + digit_value(text.front(), base);
    if (value > 255) return std::nullopt;
  }
  return value < 0 ? std::nullopt : std::optional(static_cast<char>(value));
}

std::optional<std::string_view> take_quoted(std::string_view& text) {
  if (text.empty() || script_quotes.find(text.front()) == text.npos) return std::nullopt;
  const size_t end = text.find(text.front(), 1);
  if (end > longest_script_string + 1) return std::nullopt;
  const std::string_view inside = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return inside;
}

// A name becomes that of a file when the carts are taken out, so it must be a plain one.
std::string plain_cart_name(std::string_view given) {
  std::string name = last_part(given);
  const auto is_unsafe = [](char c) { return c == ':' || static_cast<uint8_t>(c) < ' '; };
  std::replace_if(name.begin(), name.end(), is_unsafe, '_');
  if (name.empty() || name.starts_with('.')) name.insert(0, "untitled");
  return is_cart_name(name) ? name : name + ".p8";
}

// Returns the string or attribute that ends with the script's name at `end`, or nothing.
std::string_view script_name_ending_at(std::string_view page, size_t end) {
  const size_t first = end - std::min(end, longest_script_string);
  const std::string_view before = page.substr(first, end - first);
  const char next = end < page.size() ? page[end] : '\0';
  size_t opening = page.npos;
  if (script_quotes.find(next) != page.npos) opening = before.rfind(next);
  if (next == '?' || next == '>' || next == ' ') opening = before.find_last_of("`\"'=\n");
  return opening == page.npos || before[opening] == '\n' ? "" : before.substr(opening + 1);
}

}  // namespace

bool has_exported_carts(std::string_view text) { return find_array(text, "_cartdat").has_value(); }

Result<std::vector<ExportedCart>> read_exported_carts(const std::string& name,
                                                      std::string_view text) {
  const std::optional<std::string_view> data = find_array(text, "_cartdat");
  if (!data) return Error{{name}, "not a cart: it is not a web export from PICO-8"};
  const auto damaged = [&name](std::string_view cause) {
    return Error{{name}, concat("the web export is cut off or damaged: ", cause)};
  };

  std::vector<ExportedCart> carts;
  const auto take_name = [&carts](std::string_view& rest) {
    const std::optional<std::string_view> given = take_quoted(rest);
    if (given) carts.push_back({plain_cart_name(*given)});
    return given && carts.size() <= max_contained_carts;
  };
  // Unverified: exports from before there were multicart games are taken to have no names.
  const std::optional<std::string_view> names = find_array(text, "_cartname");
  if (names && !take_items(*names, take_name)) {
    if (carts.size() <= max_contained_carts) return damaged("_cartname is not a list of names");
    return Error{{name}, concat("too many carts: the limit is ", max_contained_carts)};
  }
  if (carts.empty()) carts.push_back({plain_cart_name(cart_stem(name))});

  std::string bytes;
  const auto take_number = [&bytes](std::string_view& rest) {
    const std::optional<char> byte = take_byte(rest);
    if (byte) bytes += *byte;
    return byte.has_value();
  };
  if (!take_items(*data, take_number)) return damaged("_cartdat is not a list of bytes");
  std::string_view rest = bytes;
  for (ExportedCart& cart : carts) {
    if (rest.size() < rom_layout::image_size) {
      return damaged(concat("_cartdat ends before ", excerpt(cart.name), " does"));
    }
    cart.image = rest.substr(0, rom_layout::image_size);
    rest.remove_prefix(cart.image.size());
  }
  return carts;
}

std::vector<std::string> scripts_of_page(std::string_view page) {
  constexpr size_t most_scripts = 16;
  std::vector<std::string> scripts;
  for (size_t at = page.find(".js"); at != page.npos && scripts.size() < most_scripts;
       at = page.find(".js", at + 1)) {
    const std::string_view given = script_name_ending_at(page, at + 3);
    if (given.empty()) continue;
    const Result<std::string> path = path_from("", replace_all(given, "%20", " "));
    if (path && std::find(scripts.begin(), scripts.end(), *path) == scripts.end()) {
      scripts.push_back(*path);
    }
  }
  return scripts;
}

// The page's icons are data URLs too, but only the label is as large as the screen.
std::optional<Picture> label_of_page(std::string_view page) {
  constexpr std::string_view start = "data:image/png;base64,";
  constexpr int most_pictures = 64;
  for (int seen = 0; seen < most_pictures && page.find(start) != page.npos; ++seen) {
    page.remove_prefix(page.find(start) + start.size());
    const std::string_view text = page.substr(0, page.find_first_of("\"'):"));
    const std::string png = decode_base64(text).value_or("");
    const Result<ImageSize> size = png_size("", png);
    if (!size || size->width != screen_size || size->height != screen_size) continue;
    const Result<Image> image = decode_png("", png);
    if (!image) continue;
    // Matching a colour is slow, and a label is mostly runs of one.
    const std::vector<Rgba>& pixels = image->pixels;
    Picture label;
    for (size_t i = 0; i < label.size(); ++i) {
      label[i] =
          i > 0 && pixels[i] == pixels[i - 1] ? label[i - 1] : nearest_color(pixels[i], palette);
    }
    return label;
  }
  return std::nullopt;
}

}  // namespace cantrip::cart
