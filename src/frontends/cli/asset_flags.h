#pragma once

#include <array>
#include <string_view>

#include "session/assets/assets.h"

namespace cantrip::cli {

struct AssetFlag {
  std::string_view name;
  session::Asset asset;
};

// The map comes after the sprites, because its lower half overwrites the memory that they share.
inline constexpr std::array<AssetFlag, 3> asset_flags = {{
    {"--sprites", session::Asset::sprites},
    {"--map", session::Asset::map},
    {"--label", session::Asset::label},
}};

}  // namespace cantrip::cli
