#pragma once

#include <array>
#include <string_view>

#include "session/assets/assets.h"

namespace cantrip {

struct AssetFlag {
  std::string_view name;
  Asset asset;
};

// The map comes after the sprites, because its lower half overwrites the memory that they share.
inline constexpr std::array<AssetFlag, 3> asset_flags = {{
    {"--sprites", Asset::sprites},
    {"--map", Asset::map},
    {"--label", Asset::label},
}};

}  // namespace cantrip
