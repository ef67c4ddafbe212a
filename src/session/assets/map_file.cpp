#include "session/assets/map_file.h"

#include <utility>

#include "base/text.h"
#include "session/assets/csv_map.h"
#include "session/assets/tiled.h"
#include "session/format_text.h"

namespace cantrip::session {

Result<MapFile> MapFile::of_size(const std::string& name, int64_t width, int64_t height) {
  if (width <= 0 || height <= 0) return Error{{name}, "not a map: it has no cells"};
  if (width > map_width || height > map_height) {
    return Error{{name},
                 format_text("the map is {}x{}, and there is room for {}x{}", width, height,
                             map_width, map_height)};
  }
  return MapFile{static_cast<int>(width), static_cast<int>(height),
                 std::vector<uint8_t>(static_cast<size_t>(width * height))};
}

Result<MapFile> decode_map_file(FileSystem& fs, const std::string& name, std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  if (text.find('\0') != std::string::npos) {
    return Error{{name},
                 "not a map: it is not text. Save it as CSV, or from Tiled as .tmx or .tmj"};
  }
  const std::string_view start = trim(text);
  if (!start.starts_with('<') && !start.starts_with('{')) return decode_csv_map(name, text);
  Result<TiledMap> map = start[0] == '<' ? read_tmx(name, text) : read_tmj(name, text);
  if (!map) return map.error();
  return flatten(fs, name, std::move(*map));
}

}  // namespace cantrip::session
