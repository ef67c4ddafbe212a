#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"
#include "session/assets/map_file.h"
#include "session/platform/file_system.h"

namespace cantrip::session {

// Tiled flips and turns a tile with these high bits of its number.
inline constexpr uint32_t tiled_flip_bits = 0xf0000000;
std::string note_on_flips(int count);

// The parts that cantrip uses of a map from the Tiled editor, in either of its formats. Sizes and
// offsets are in pixels, and a size that the file does not give is 0.
struct TiledMap {
  struct Offset {
    double x = 0;
    double y = 0;
  };
  struct Tileset {
    int64_t first_id = 1;
    std::string source;  // if the rest is in a file of its own
    std::string name;
    std::string image;
    int64_t image_width = 0;
    int64_t tile_width = 0;
    int64_t tile_height = 0;
    int64_t columns = 0;
    bool has_gaps = false;  // a margin, or spacing between tiles
    Offset offset;
  };
  struct Layer {
    std::string name;
    Offset offset;         // with those of its groups
    std::string encoding;  // "base64", or anything else for CSV
    std::string compression;
    std::string data;
  };

  int64_t width = 0;  // in tiles
  int64_t height = 0;
  int64_t tile_width = 0;
  int64_t tile_height = 0;
  std::string orientation;
  bool infinite = false;
  std::vector<Tileset> tilesets;
  std::vector<Layer> layers;  // the visible layers of tiles, lowest first
};

// These read maps and tilesets, in XML and in JSON. Each `path` is for messages.
Result<TiledMap> read_tmx(const std::string& path, std::string_view text);
Result<TiledMap> read_tmj(const std::string& path, std::string_view text);
Result<TiledMap::Tileset> read_tsx(const std::string& path, std::string_view text);
Result<TiledMap::Tileset> read_tsj(const std::string& path, std::string_view text);

// Returns the topmost sprite of each cell. Tilesets in files of their own are read from beside
// `path`.
Result<MapFile> flatten(FileSystem& fs, const std::string& path, TiledMap tiled);

// Returns the map as Tiled's XML. Its tileset is the picture at `sheet_path`, which is relative to
// the map. If that path is empty, the sprites of `sheet` are embedded in the map.
std::string encode_tmx(const MapFile& map, const std::string& sheet_path, const Picture& sheet);

}  // namespace cantrip::session
