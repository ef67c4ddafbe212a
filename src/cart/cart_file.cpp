#include "cart/cart_file.h"

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/container.h"
#include "cart/p8_png.h"
#include "cart/p8_rom.h"
#include "cart/p8_text.h"
#include "cart/png.h"
#include "cart/rom_layout.h"

namespace cantrip::cart {
namespace {

Result<CartFile> decode_listing(const std::string& name, std::string_view bytes) {
  if (bytes.starts_with("\x1bLua")) {
    return Error{{name}, "not a cart: it is compiled Lua, and only source code can be run"};
  }
  const std::string text = normalize_text(bytes);
  if (text.find('\0') != std::string::npos) {
    return Error{{name}, "not a cart: it is named as a listing, but is not text in UTF-8"};
  }
  return listing_of(text);
}

}  // namespace

// Unverified: these are the values that other tools give to the rows that a .p8 leaves out.
Rom blank_rom() {
  Rom rom{};
  for (int i = 0; i < rom_layout::music.size; ++i) {
    rom[rom_layout::music.address + i] = static_cast<uint8_t>(0x41 + i % 4);
  }
  for (int sound = 0; sound < rom_layout::sounds.size; sound += rom_layout::sound_size) {
    rom[rom_layout::sounds.address + sound + rom_layout::sound_header + 1] = sound == 0 ? 1 : 16;
  }
  return rom;
}

CartFile listing_of(std::string_view utf8) {
  return {.code = utf8_to_p8scii(utf8), .typed = TypedText(utf8)};
}

Cart blank_cart(const std::string& name) {
  return {name, blank_rom(), Source::from_file(name, "")};
}

std::optional<CartFormat> format_from_name(std::string_view name) {
  const std::string lower = to_lower(name);
  if (lower.ends_with(".p8")) return CartFormat::p8;
  if (lower.ends_with(".png")) return CartFormat::png;
  if (lower.ends_with(".rom")) return CartFormat::rom;
  if (lower.ends_with(".lua")) return CartFormat::lua;
  return std::nullopt;
}

std::optional<CartFormat> detect_format(std::string_view name, std::string_view bytes) {
  if (is_png(bytes)) return CartFormat::png;
  if (has_p8_header(bytes)) return CartFormat::p8;
  return format_from_name(name);
}

std::string last_part(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string cart_stem(std::string_view path) {
  std::string name = last_part(path);
  for (const std::string_view extension :
       {".zip", ".html", ".htm", ".js", ".png", ".rom", ".lua", ".p8"}) {
    if (to_lower(name).ends_with(extension)) name.resize(name.size() - extension.size());
  }
  return name;
}

std::vector<std::string> possible_cart_names(const std::string& name) {
  // Adding ".png" also serves games that are published as PNGs while their code still names .p8
  // files.
  return {name, name + ".p8", name + ".p8.png", name + ".png"};
}

std::string new_cart_name(const std::string& name) {
  return format_from_name(name) ? name : name + ".p8";
}

Result<CartFile> decode_cart_file(const std::string& name, std::string_view bytes) {
  if (bytes.size() > max_cart_file_size) {
    return Error{{name}, concat("too large: the limit is ", max_cart_file_size >> 20, " MiB")};
  }
  const std::optional<CartFormat> format = detect_format(name, bytes);
  if (format == CartFormat::lua) return decode_listing(name, bytes);
  if (bytes.empty()) return Error{{name}, "not a cart: the file is empty"};
  if (format == CartFormat::p8) return decode_p8(name, bytes);
  if (format == CartFormat::png) return decode_p8_png(name, bytes);
  if (format == CartFormat::rom) return decode_p8_rom(name, bytes);
  if (is_container_name(name)) {
    return Error{{name}, "not a single cart; `cantrip convert` takes carts out of such a file"};
  }
  return Error{{name}, "not a cart: expected a .p8, .p8.png, .p8.rom or .lua file"};
}

Result<std::string> encode_cart_file(const std::string& name, const CartFile& file,
                                     CartFormat format) {
  if (format == CartFormat::p8) return encode_p8(name, file);
  if (format == CartFormat::png) return encode_p8_png(name, file);
  if (format == CartFormat::rom) return encode_p8_rom(name, file);
  return file.typed.to_utf8(file.code) + "\n";
}

}  // namespace cantrip::cart
