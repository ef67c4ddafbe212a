#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "cart/cart_file.h"

// The .p8.png format: a picture of a cartridge, with a byte in the low bits of each pixel.
namespace cantrip::cart {

Result<CartFile> decode_p8_png(const std::string& name, std::string_view bytes);
Result<std::string> encode_p8_png(const std::string& name, const CartFile& file);
// Returns the .p8.png `bytes` with the cart `wanted` in it instead. The picture around the label is
// kept.
Result<std::string> update_p8_png(const std::string& name, std::string_view bytes,
                                  const CartFile& wanted);

}  // namespace cantrip::cart
