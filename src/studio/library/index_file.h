#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "studio/library/cart_info.h"

// cache/library.index in the data folder, which saves reading every cart again. It is only a cache:
// one that is damaged, or of another version, counts as empty.
namespace cantrip::studio {

using CartInfos = std::vector<std::shared_ptr<const CartInfo>>;

std::string encode_index(const CartInfos& carts);
CartInfos decode_index(std::string_view bytes);

}  // namespace cantrip::studio
