#pragma once

#include <array>
#include <string_view>

#include "session/assets/assets.h"

namespace cantrip {

struct AssetFlag {
  std::string_view name;
  Asset asset;
};

// The map follows the sprites, as its lower half is laid over them.
inline constexpr std::array<AssetFlag, 3> asset_flags = {{
    {"--sprites", Asset::sprites},
    {"--map", Asset::map},
    {"--label", Asset::label},
}};

}  // namespace cantrip
