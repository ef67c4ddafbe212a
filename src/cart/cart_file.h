#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"
#include "base/result.h"
#include "cart/cart.h"

namespace cantrip::cart {

inline constexpr size_t max_cart_file_size = 16 << 20;
// The cart version that PICO-8 0.2.7 writes.
inline constexpr int latest_cart_version = 43;

// Returns the ROM of a cart with no data. It is not all zeros: sounds have speeds and patterns are
// silent.
Rom blank_rom();
Cart blank_cart(const std::string& name);

// A cart as one file holds it.
struct CartFile {
  // A section of a .p8 that is no part of the cart, such as __meta:title__.
  struct ExtraSection {
    std::string name;  // without the underscores
    std::string text;  // whole lines

    bool operator==(const ExtraSection&) const = default;
  };

  Rom rom = blank_rom();
  std::string code;  // P8SCII, with its #include lines
  std::optional<Picture> label;
  int version = latest_cart_version;
  std::vector<ExtraSection> extra_sections;

  int first_code_line = 1;      // of the file that it was read from
  std::vector<Error> warnings;  // what that file left in doubt
  TypedText typed;              // how that file spelled the code
};

// Makes a cart that has this code and no data.
CartFile listing_of(std::string_view utf8);

enum class CartFormat { p8, png, rom, lua };

// Tells the format from the extension, in either letter case.
std::optional<CartFormat> format_from_name(std::string_view name);
// Tells the format from the content where it can, and otherwise from the extension.
std::optional<CartFormat> detect_format(std::string_view name, std::string_view bytes);
// Returns what follows the last slash or backslash.
std::string last_part(std::string_view path);
// Returns a cart's name without its folder and extensions: "games/celeste.p8.png" gives "celeste".
std::string cart_stem(std::string_view path);
// Returns the files that load() may mean by `name`, in the order in which to try them.
std::vector<std::string> possible_cart_names(const std::string& name);
// Returns the file that cstore() makes when it finds no cart of that name.
std::string new_cart_name(const std::string& name);

// Reads any format. `name` is for messages, and its extension marks a .p8.rom or a .lua listing.
Result<CartFile> decode_cart_file(const std::string& name, std::string_view bytes);
// Writes a cart in any format, and fails if the code does not fit. `name` is for messages.
Result<std::string> encode_cart_file(const std::string& name, const CartFile& file,
                                     CartFormat format);

}  // namespace cantrip::cart
