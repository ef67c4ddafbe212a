#include "session/assets/tiled_tileset.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

constexpr int sprite_side = 8;
constexpr int sheet_side = sheet_columns * sprite_side;

Result<TiledMap::Tileset> read_tileset_file(FileSystem& fs, const std::string& path) {
  const Result<std::string> bytes = fs.read_regular(path, max_map_file_size);
  if (!bytes) return bytes.error();
  const std::string text = normalize_text(*bytes);
  return trim(text).starts_with('{') ? read_tsj(path, text) : read_tsx(path, text);
}

Error tileset_error(std::string reason) { return {{}, std::move(reason)}; }

// Returns the first size that is positive. The last in the list must be.
int64_t first_given(std::initializer_list<int64_t> sizes) {
  return *std::find_if(sizes.begin(), sizes.end(), [](int64_t size) { return size > 0; });
}

}  // namespace

Status complete_tileset(FileSystem& fs, const std::string& map_path, TiledMap::Tileset& tileset,
                        std::vector<Error>& warnings) {
  std::string path = map_path;
  if (!tileset.source.empty()) {
    path = join_path(folder_of(map_path), tileset.source);
    tileset.name = tileset.source;
    if (fs.kind(path) == FileKind::missing) {
      warnings.push_back({{map_path},
                          format_text("its tileset {} is missing, and is taken to be {} tiles wide",
                                      path, sheet_columns)});
      tileset.image = fs.real_path(path);
      return {};
    }
    Result<TiledMap::Tileset> read = read_tileset_file(fs, path);
    if (!read) return read.error();
    read->first_id = tileset.first_id;
    tileset = std::move(*read);
  }
  if (!tileset.image.empty()) {
    tileset.image = fs.real_path(join_path(folder_of(path), tileset.image));
  }
  return {};
}

Result<TileLayout> layout_of(const TiledMap& map, const TiledMap::Tileset& tileset) {
  const int64_t width = first_given({tileset.tile_width, map.tile_width, sprite_side});
  const int64_t height = first_given({tileset.tile_height, map.tile_height, sprite_side});
  const std::string name = excerpt(tileset.name);
  if (first_given({map.tile_width, width}) != width ||
      first_given({map.tile_height, height}) != height) {
    return tileset_error(
        format_text("the tileset {} has tiles of {}x{} pixels, and the map of {}x{}; set the same "
                    "Tile Width and Height in both",
                    name, width, height, map.tile_width, map.tile_height));
  }

  // Sixteen columns are the sheet's own, even if it has been enlarged or spaced out. A collection
  // of pictures has no columns, and its tiles are taken by their numbers.
  const int64_t columns =
      first_given({tileset.columns, tileset.image_width / width, sheet_columns});
  const bool is_sheet = columns == sheet_columns && width == height && width % sprite_side == 0;
  if (is_sheet) return TileLayout{};

  if (width % sprite_side != 0 || height % sprite_side != 0 || height > sheet_side) {
    return tileset_error(format_text(
        "the tileset {} has tiles of {}x{} pixels; a cart's are 8x8, or whole blocks of those",
        name, width, height));
  }
  if (tileset.has_gaps) {
    return tileset_error(format_text(
        "the tileset {} has a margin or spacing, which a sprite sheet has not; set both to 0",
        name));
  }
  if (columns > sheet_side / width) {
    return tileset_error(
        format_text("the tileset {} is {} tiles of {} pixels wide, and a sprite sheet is {} pixels",
                    name, columns, width, sheet_side));
  }
  return TileLayout{static_cast<int>(columns), static_cast<int>(width / sprite_side),
                    static_cast<int>(height / sprite_side)};
}

}  // namespace cantrip::session
