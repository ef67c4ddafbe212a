#pragma once

#include <cstdint>
#include <string>

#include "session/assets/tiled.h"
#include "session/platform/file_system.h"

// How the tiles of a Tiled tileset correspond to the sprites of a cart.
namespace cantrip::session {

inline constexpr int sheet_columns = 16;

// The tileset's picture is taken to lie at the top left of the sprite sheet.
struct TileLayout {
  int columns = sheet_columns;  // of tiles in the picture
  // A tile can be a block of sprites, and then fills as many cells.
  int sprites_across = 1;
  int sprites_down = 1;

  // Returns the sprite at the top left of the tile.
  int64_t first_sprite(int64_t tile) const {
    return tile / columns * sprites_down * sheet_columns + tile % columns * sprites_across;
  }
};

// Fills in a tileset that is in a file of its own, and makes the path of its picture absolute. If
// that file is missing, the tileset stays as it is and `warnings` gains a line.
Status complete_tileset(FileSystem& fs, const std::string& map_path, TiledMap::Tileset& tileset,
                        std::vector<Error>& warnings);

// Refuses a tileset whose picture cannot be the sprite sheet. The error has no place.
Result<TileLayout> layout_of(const TiledMap& map, const TiledMap::Tileset& tileset);

}  // namespace cantrip::session
