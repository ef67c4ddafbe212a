#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "cart/cart_file.h"

// The .p8.rom format: the 32 KiB of data and code that a .p8.png holds too.
namespace cantrip::cart {

Result<CartFile> decode_p8_rom(const std::string& name, std::string_view bytes);
Result<std::string> encode_p8_rom(const std::string& name, const CartFile& file);

}  // namespace cantrip::cart
