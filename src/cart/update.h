#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "cart/cart_file.h"

namespace cantrip::cart {

// Returns the .p8, .p8.png or .p8.rom file `bytes` with the cart `wanted` in it, disturbed as
// little as its format allows.
Result<std::string> update_cart(const std::string& name, std::string_view bytes,
                                const CartFile& wanted);

}  // namespace cantrip::cart
