#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace cantrip::studio {

// How the screen's pixels are drawn in the window. Captures are never filtered.
enum class Filter { sharp, lcd, crt };
inline constexpr std::array<std::string_view, 3> filter_names = {"sharp", "lcd", "crt"};

// Returns the 0xRRGGBB pixels by which a screen of `size` by `size` window pixels is multiplied, or
// none if the filter has no pattern or the screen is too small to show it.
std::vector<uint32_t> filter_mask(Filter filter, int size);

}  // namespace cantrip::studio
