#include "session/assets/tiled.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/base64.h"
#include "base/text.h"
#include "cart/png.h"
#include "session/assets/tiled_tileset.h"
#include "session/format_text.h"

namespace cantrip::session {
namespace {

constexpr size_t max_layers = 256;
constexpr size_t max_tilesets = 256;

using TileIds = std::vector<uint32_t>;

std::optional<TileIds> ids_from_base64(const TiledMap::Layer& layer, size_t count) {
  std::optional<std::string> bytes = decode_base64(layer.data);
  if (bytes && !layer.compression.empty()) bytes = cart::inflate(*bytes, 4 * count);
  if (!bytes) return std::nullopt;
  TileIds ids(bytes->size() / 4);
  for (size_t i = 0; i < 4 * ids.size(); ++i) {
    ids[i / 4] |= uint32_t{as_bytes(*bytes)[i]} << i % 4 * 8;
  }
  return ids;
}

std::optional<TileIds> ids_from_csv(std::string_view text) {
  TileIds ids;
  while (!(text = trim(text)).empty()) {
    const std::string_view cell = text.substr(0, text.find(','));
    const std::optional<int64_t> id = parse_integer(trim(cell));
    if (!id || *id < 0 || *id > UINT32_MAX) return std::nullopt;
    ids.push_back(static_cast<uint32_t>(*id));
    text.remove_prefix(std::min(cell.size() + 1, text.size()));
  }
  return ids;
}

Result<TileIds> ids_of(const std::string& name, const TiledMap::Layer& layer, size_t count) {
  const std::string layer_name = excerpt(layer.name);
  if (!layer.compression.empty() && layer.compression != "zlib" && layer.compression != "gzip") {
    return Error{
        {name},
        format_text("the layer {} is compressed with {}; set Tile Layer Format to CSV or zlib in "
                    "the map's properties",
                    layer_name, excerpt(layer.compression))};
  }
  std::optional<TileIds> ids =
      layer.encoding == "base64" ? ids_from_base64(layer, count) : ids_from_csv(layer.data);
  if (!ids) return Error{{name}, format_text("the layer {} is damaged", layer_name)};
  if (ids->size() != count) {
    return Error{
        {name},
        format_text("the layer {} has {} tiles, and the map {}", layer_name, ids->size(), count)};
  }
  return std::move(*ids);
}

Status check_shape(const std::string& name, const TiledMap& tiled) {
  if (tiled.infinite) {
    return Error{{name}, "the map is infinite; untick Infinite in the map's properties"};
  }
  if (!tiled.orientation.empty() && tiled.orientation != "orthogonal") {
    return Error{{name},
                 format_text("the map is {}, and a cart's is a plain grid; set Orientation to "
                             "Orthogonal in the map's properties",
                             excerpt(tiled.orientation))};
  }
  if (tiled.layers.empty()) return Error{{name}, "the map has no visible layer of tiles"};
  if (tiled.layers.size() > max_layers || tiled.tilesets.size() > max_tilesets) {
    return Error{{name},
                 format_text("the limit is {} layers and {} tilesets", max_layers, max_tilesets)};
  }
  const Result<MapFile> empty = MapFile::of_size(name, tiled.width, tiled.height);
  return empty ? Status{} : empty.error();
}

// Lays a map's layers one over another. Only the tilesets that visible tiles use are looked at.
class Flattener {
 public:
  Flattener(FileSystem& fs, const std::string& path, TiledMap tiled)
      : fs_(fs), path_(path), tiled_(std::move(tiled)) {
    if (tiled_.tilesets.empty()) tiled_.tilesets.emplace_back();
    std::stable_sort(tiled_.tilesets.begin(), tiled_.tilesets.end(),
                     [](const auto& a, const auto& b) { return a.first_id < b.first_id; });
    layouts_.resize(tiled_.tilesets.size());
  }

  Result<MapFile> run() {
    tiles_.resize(static_cast<size_t>(tiled_.width * tiled_.height));
    for (const TiledMap::Layer& layer : tiled_.layers) {
      const Result<TileIds> ids = ids_of(path_, layer, tiles_.size());
      if (!ids) return ids.error();
      for (int64_t index = 0; index < std::ssize(*ids); ++index) {
        const Status placed =
            place(layer, index % tiled_.width, index / tiled_.width, (*ids)[index]);
        if (!placed) return placed.error();
      }
    }
    return to_cells();
  }

 private:
  Error refuse(std::string reason) const { return {{path_}, std::move(reason)}; }

  // Returns the place in the list of the tileset that has this tile, which is then ready for use.
  Result<size_t> tileset_of(int64_t id) {
    const auto next = std::partition_point(tiled_.tilesets.begin(), tiled_.tilesets.end(),
                                           [id](const auto& each) { return each.first_id <= id; });
    if (next == tiled_.tilesets.begin()) {
      return refuse(format_text("the tile {} is in no tileset", id));
    }
    const auto index = static_cast<size_t>(next - tiled_.tilesets.begin() - 1);
    if (layouts_[index]) return index;

    TiledMap::Tileset& tileset = tiled_.tilesets[index];
    if (Status status = complete_tileset(fs_, path_, tileset, warnings_); !status) {
      return status.error();
    }
    const Result<TileLayout> layout = layout_of(tiled_, tileset);
    if (!layout) return refuse(layout.error().message);
    if (sheet_ == nullptr) {
      sheet_ = &tileset;
      block_ = *layout;
    } else if (tileset.image.empty() || tileset.image != sheet_->image ||
               layout->sprites_across != block_.sprites_across ||
               layout->sprites_down != block_.sprites_down) {
      return refuse(
          format_text("the map has tiles from both {} and {}, and a cart has one sprite sheet; use "
                      "one tileset, or hide the other's layers",
                      excerpt(sheet_->name), excerpt(tileset.name)));
    }
    layouts_[index] = *layout;
    return index;
  }

  Status place(const TiledMap::Layer& layer, int64_t x, int64_t y, uint32_t flipped_id) {
    const uint32_t id = flipped_id & ~tiled_flip_bits;
    if (id == 0) return {};
    flipped_ += id != flipped_id ? 1 : 0;
    const Result<size_t> index = tileset_of(id);
    if (!index) return index.error();
    const TiledMap::Tileset& tileset = tiled_.tilesets[*index];

    const int64_t sprite = layouts_[*index].value_or(block_).first_sprite(id - tileset.first_id);
    const int64_t last = sprite + int64_t{block_.sprites_down - 1} * sheet_columns;
    if (last > UINT8_MAX) {
      return refuse(
          format_text("the tile at {},{} would be sprite {}, and the last is 255", x, y, last));
    }
    const double column = moved(x, layer.offset.x + tileset.offset.x, tiled_.tile_width);
    const double row = moved(y, layer.offset.y + tileset.offset.y, tiled_.tile_height);
    if (column != std::floor(column) || row != std::floor(row)) {
      return refuse(
          format_text("the layer {} is offset by a part of a tile; make the offsets of the layer, "
                      "its groups and its tileset whole tiles",
                      excerpt(layer.name)));
    }
    if (column < 0 || column >= static_cast<double>(tiled_.width) || row < 0 ||
        row >= static_cast<double>(tiled_.height)) {
      return refuse(
          format_text("the offset of the layer {} puts its tile at {},{} outside the map; resize "
                      "the map, or erase the tile",
                      excerpt(layer.name), x, y));
    }
    tiles_[static_cast<size_t>(row * static_cast<double>(tiled_.width) + column)] =
        static_cast<uint8_t>(sprite);
    return {};
  }

  static double moved(int64_t position, double pixels, int64_t tile_size) {
    return static_cast<double>(position) +
           pixels / static_cast<double>(tile_size > 0 ? tile_size : 8);
  }

  Result<MapFile> to_cells() const {
    const int across = block_.sprites_across;
    const int down = block_.sprites_down;
    Result<MapFile> map = MapFile::of_size(path_, tiled_.width * across, tiled_.height * down);
    if (!map) return map;
    for (int y = 0; y < map->height; ++y) {
      for (int x = 0; x < map->width; ++x) {
        const std::optional<uint8_t>& tile = tiles_[y / down * tiled_.width + x / across];
        if (!tile) continue;
        map->cells[y * map->width + x] =
            static_cast<uint8_t>(*tile + y % down * sheet_columns + x % across);
      }
    }
    map->warnings = warnings_;
    if (across * down > 1) {
      map->notes.push_back(format_text("each tile fills {}x{} cells", across, down));
    }
    if (tiled_.layers.size() > 1) {
      map->notes.push_back(format_text("{} layers were merged", tiled_.layers.size()));
    }
    if (flipped_ > 0) map->notes.push_back(note_on_flips(flipped_));
    return map;
  }

  FileSystem& fs_;
  const std::string& path_;
  TiledMap tiled_;
  std::vector<std::optional<TileLayout>> layouts_;  // of each tileset, once it has been used
  const TiledMap::Tileset* sheet_ = nullptr;        // the first tileset to be used
  TileLayout block_;                                // its layout
  std::vector<std::optional<uint8_t>> tiles_;       // the first sprite of each topmost tile
  std::vector<Error> warnings_;
  int flipped_ = 0;
};

}  // namespace

std::string note_on_flips(int count) {
  return format_text("a cart's map cannot flip or turn a tile; {} are now upright", count);
}

Result<MapFile> flatten(FileSystem& fs, const std::string& path, TiledMap tiled) {
  if (Status status = check_shape(path, tiled); !status) return status.error();
  return Flattener(fs, path, std::move(tiled)).run();
}

}  // namespace cantrip::session
