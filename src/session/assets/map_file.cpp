#include "session/assets/map_file.h"

#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "session/assets/csv_map.h"
#include "session/assets/tiled.h"

namespace cantrip {

Result<MapFile> MapFile::of_size(const std::string& name, int64_t width, int64_t height) {
  if (width <= 0 || height <= 0) return Error{{name}, "not a map: it has no cells"};
  if (width > map_width || height > map_height) {
    return Error{{name},
                 concat("the map is ", width, "x", height, ", and there is room for ", map_width,
                        "x", map_height)};
  }
  return MapFile{static_cast<int>(width), static_cast<int>(height),
                 std::vector<uint8_t>(static_cast<size_t>(width * height))};
}

Result<MapFile> decode_map_file(const std::string& name, std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  if (text.find('\0') != std::string::npos) {
    return Error{{name},
                 "not a map: it is not text. Save it as CSV, or from Tiled as .tmx or .tmj"};
  }
  const std::string_view start = trim(text);
  if (!start.starts_with('<') && !start.starts_with('{')) return decode_csv_map(name, text);
  Result<TiledMap> map = start[0] == '<' ? read_tmx(name, text) : read_tmj(name, text);
  if (!map) return map.error();
  return flatten(name, std::move(*map));
}

}  // namespace cantrip
