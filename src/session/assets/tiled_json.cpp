#include <nlohmann/json.hpp>

#include <utility>

#include "base/concat.h"
#include "session/assets/tiled.h"
#include "session/format_text.h"

namespace cantrip::session {
namespace {

using nlohmann::json;

// Returns null if `object` has no such member, or is not an object.
const json& member(const json& object, const char* key) {
  static const json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

// A number that does not fit 32 bits counts as missing.
int64_t number(const json& value, int64_t otherwise = 0) {
  const bool fits = value.is_number_integer() && value >= INT32_MIN && value <= UINT32_MAX;
  return fits ? value.get<int64_t>() : otherwise;
}

double real_number(const json& value) { return value.is_number() ? value.get<double>() : 0; }

std::string text_of(const json& value) { return value.is_string() ? value.get<std::string>() : ""; }

Error damaged_json(const std::string& path, const char* kind) {
  return {{path}, format_text("not a {} from Tiled: its JSON is damaged or cut off", kind)};
}

TiledMap::Tileset tileset_from(const json& tileset) {
  const json& offset = member(tileset, "tileoffset");
  return {
      .first_id = number(member(tileset, "firstgid"), 1),
      .source = text_of(member(tileset, "source")),
      .name = text_of(member(tileset, "name")),
      .image = text_of(member(tileset, "image")),
      .image_width = number(member(tileset, "imagewidth")),
      .tile_width = number(member(tileset, "tilewidth")),
      .tile_height = number(member(tileset, "tileheight")),
      .columns = number(member(tileset, "columns")),
      .has_gaps = number(member(tileset, "margin")) != 0 || number(member(tileset, "spacing")) != 0,
      .offset = {real_number(member(offset, "x")), real_number(member(offset, "y"))}};
}

TiledMap::Layer layer_from(const json& layer, TiledMap::Offset offset) {
  TiledMap::Layer result{text_of(member(layer, "name")), offset};
  const json& data = member(layer, "data");
  if (data.is_array()) {
    for (const json& id : data) result.data += concat(number(id, -1), ",");
  } else {
    result = {result.name, offset, "base64", text_of(member(layer, "compression")), text_of(data)};
  }
  return result;
}

// Groups can nest to any depth, so the walk keeps its own stack.
std::vector<TiledMap::Layer> layers_from(const json& map) {
  std::vector<TiledMap::Layer> layers;
  std::vector<std::pair<const json*, TiledMap::Offset>> waiting = {{&map, {}}};
  while (!waiting.empty()) {
    auto [node, offset] = waiting.back();
    waiting.pop_back();
    if (member(*node, "visible") == false) continue;
    offset.x += real_number(member(*node, "offsetx"));
    offset.y += real_number(member(*node, "offsety"));
    if (!member(*node, "data").is_null()) layers.push_back(layer_from(*node, offset));
    const json& children = member(*node, "layers");
    if (!children.is_array()) continue;
    for (size_t i = children.size(); i > 0; --i) waiting.emplace_back(&children[i - 1], offset);
  }
  return layers;
}

}  // namespace

Result<TiledMap> read_tmj(const std::string& path, std::string_view text) {
  const json root = json::parse(text, nullptr, false);
  if (root.is_discarded()) return damaged_json(path, "map");
  TiledMap map{.width = number(member(root, "width")),
               .height = number(member(root, "height")),
               .tile_width = number(member(root, "tilewidth")),
               .tile_height = number(member(root, "tileheight")),
               .orientation = text_of(member(root, "orientation")),
               .infinite = member(root, "infinite") == true,
               .layers = layers_from(root)};
  for (const json& tileset : member(root, "tilesets")) {
    map.tilesets.push_back(tileset_from(tileset));
  }
  return map;
}

Result<TiledMap::Tileset> read_tsj(const std::string& path, std::string_view text) {
  const json root = json::parse(text, nullptr, false);
  if (root.is_discarded() || member(root, "tilewidth").is_null()) {
    return damaged_json(path, "tileset");
  }
  return tileset_from(root);
}

}  // namespace cantrip::session
