#pragma once

#include <optional>

#include "base/picture.h"
#include "cart/cart_file.h"
#include "cart/image.h"

// What a .p8.png looks like.
namespace cantrip::cart {

inline constexpr int cover_width = 160;
inline constexpr int cover_height = 205;

Image draw_cover(const CartFile& file);

// These write and read the label on any cover, ours or not, since it is always in the same place.
void draw_label(Image& cover, const std::optional<Picture>& label);
std::optional<Picture> label_on_cover(const Image& cover);

}  // namespace cantrip::cart
