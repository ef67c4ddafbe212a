#include <pugixml.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

#include "base/base64.h"
#include "base/concat.h"
#include "cart/png.h"
#include "session/assets/tiled.h"
#include "session/format_text.h"

namespace cantrip::session {
namespace {

// Returns the root element, which must be called `kind`.
Result<pugi::xml_node> parse_xml(const std::string& path, std::string_view text, const char* kind,
                                 pugi::xml_document& document) {
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const std::string_view before = text.substr(0, static_cast<size_t>(parsed.offset));
    return Error{{path, static_cast<int>(1 + std::count(before.begin(), before.end(), '\n'))},
                 format_text("not a {} from Tiled: its XML is damaged or cut off ({})", kind,
                             parsed.description())};
  }
  if (const pugi::xml_node root = document.child(kind)) return root;
  return Error{{path}, format_text("not a {} from Tiled: it has no <{}>", kind, kind)};
}

TiledMap::Tileset tileset_from(pugi::xml_node tileset) {
  const pugi::xml_node image = tileset.child("image");
  const pugi::xml_node offset = tileset.child("tileoffset");
  return {.first_id = tileset.attribute("firstgid").as_uint(1),
          .source = tileset.attribute("source").value(),
          .name = tileset.attribute("name").value(),
          .image = image.attribute("source").value(),
          .image_width = image.attribute("width").as_int(),
          .tile_width = tileset.attribute("tilewidth").as_int(),
          .tile_height = tileset.attribute("tileheight").as_int(),
          .columns = tileset.attribute("columns").as_int(),
          .has_gaps = tileset.attribute("margin").as_int() != 0 ||
                      tileset.attribute("spacing").as_int() != 0,
          .offset = {offset.attribute("x").as_double(), offset.attribute("y").as_double()}};
}

TiledMap::Layer layer_from(pugi::xml_node layer, TiledMap::Offset offset) {
  const pugi::xml_node data = layer.child("data");
  TiledMap::Layer result{layer.attribute("name").value(), offset,
                         data.attribute("encoding").value(), data.attribute("compression").value()};
  for (const pugi::xml_node part : data.children()) {
    if (std::string_view(part.name()) == "tile") {
      result.data += concat(part.attribute("gid").as_string("0"), ",");
    } else {
      result.data += part.value();
    }
  }
  return result;
}

// Groups can nest to any depth, so the walk keeps its own stack.
std::vector<TiledMap::Layer> layers_from(pugi::xml_node map) {
  std::vector<TiledMap::Layer> layers;
  std::vector<std::pair<pugi::xml_node, TiledMap::Offset>> waiting = {{map.first_child(), {}}};
  while (!waiting.empty()) {
    auto [node, offset] = waiting.back();
    waiting.pop_back();
    if (!node) continue;
    waiting.emplace_back(node.next_sibling(), offset);
    if (!node.attribute("visible").as_bool(true)) continue;
    offset.x += node.attribute("offsetx").as_double();
    offset.y += node.attribute("offsety").as_double();
    const std::string_view kind = node.name();
    if (kind == "group") waiting.emplace_back(node.first_child(), offset);
    if (kind == "layer") layers.push_back(layer_from(node, offset));
  }
  return layers;
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           std::initializer_list<std::pair<const char*, std::string>> attributes) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
  return element;
}

// Tiled does not show a whole sheet that is inside a map, but it does show a picture for each tile.
void embed_sprites(pugi::xml_node tileset, const Picture& sheet) {
  const cart::Image whole = cart::Image::from_picture(sheet);
  for (int sprite = 0; sprite <= UINT8_MAX; ++sprite) {
    cart::Image tile{8, 8, std::vector<cart::Rgba>(64)};
    for (int pixel = 0; pixel < 64; ++pixel) {
      tile.pixels[pixel] = whole.at(sprite % 16 * 8 + pixel % 8, sprite / 16 * 8 + pixel / 8);
    }
    const pugi::xml_node image =
        add_element(add_element(tileset, "tile", {{"id", concat(sprite)}}), "image",
                    {{"format", "png"}, {"width", "8"}, {"height", "8"}});
    add_element(image, "data", {{"encoding", "base64"}}).text() =
        encode_base64(cart::encode_png(tile)).c_str();
  }
}

// Tiled counts tiles from 1, and has 0 for an empty cell, which is what sprite 0 is to map().
std::string tile_ids_as_csv(const MapFile& map) {
  std::string csv;
  for (size_t i = 0; i < map.cells.size(); ++i) {
    const int sprite = map.cells[i];
    csv += concat(i == 0 ? "" : ",", i % map.width == 0 ? "\n" : "", sprite == 0 ? 0 : sprite + 1);
  }
  return csv + '\n';
}

}  // namespace

Result<TiledMap> read_tmx(const std::string& path, std::string_view text) {
  pugi::xml_document document;
  const Result<pugi::xml_node> root = parse_xml(path, text, "map", document);
  if (!root) return root.error();
  TiledMap map{.width = root->attribute("width").as_int(),
               .height = root->attribute("height").as_int(),
               .tile_width = root->attribute("tilewidth").as_int(),
               .tile_height = root->attribute("tileheight").as_int(),
               .orientation = root->attribute("orientation").value(),
               .infinite = root->attribute("infinite").as_bool(),
               .layers = layers_from(*root)};
  for (const pugi::xml_node tileset : root->children("tileset")) {
    map.tilesets.push_back(tileset_from(tileset));
  }
  return map;
}

Result<TiledMap::Tileset> read_tsx(const std::string& path, std::string_view text) {
  pugi::xml_document document;
  const Result<pugi::xml_node> root = parse_xml(path, text, "tileset", document);
  if (!root) return root.error();
  return tileset_from(*root);
}

std::string encode_tmx(const MapFile& map, const std::string& sheet_path, const Picture& sheet) {
  const std::string width = concat(map.width);
  const std::string height = concat(map.height);
  pugi::xml_document document;
  const pugi::xml_node root = add_element(document, "map",
                                          {{"version", "1.8"},
                                           {"orientation", "orthogonal"},
                                           {"width", width},
                                           {"height", height},
                                           {"tilewidth", "8"},
                                           {"tileheight", "8"},
                                           {"backgroundcolor", "#000000"}});
  const pugi::xml_node tileset = add_element(root, "tileset",
                                             {{"firstgid", "1"},
                                              {"name", "sprites"},
                                              {"tilewidth", "8"},
                                              {"tileheight", "8"},
                                              {"tilecount", "256"},
                                              {"columns", "16"}});
  if (sheet_path.empty()) {
    embed_sprites(tileset, sheet);
  } else {
    add_element(tileset, "image", {{"source", sheet_path}, {"width", "128"}, {"height", "128"}});
  }
  const pugi::xml_node layer =
      add_element(root, "layer", {{"name", "map"}, {"width", width}, {"height", height}});
  add_element(layer, "data", {{"encoding", "csv"}}).text() = tile_ids_as_csv(map).c_str();

  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

}  // namespace cantrip::session
