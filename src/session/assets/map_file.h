#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::session {

inline constexpr int map_width = 128;
inline constexpr int map_height = 64;
inline constexpr size_t max_map_file_size = 4 << 20;

// A map from another tool. It is no larger than a cart's.
struct MapFile {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> cells;  // sprite numbers, row by row
  std::vector<std::string> notes;
  std::vector<Error> warnings;  // of what had to be guessed

  // Returns a map of zeros, or fails if it would be too large. `name` is for messages.
  static Result<MapFile> of_size(const std::string& name, int64_t width, int64_t height);
};

// Reads CSV, or Tiled's XML or JSON, going by the content. `name` is the file's path; the tilesets
// that it names are looked for beside it.
Result<MapFile> decode_map_file(FileSystem& fs, const std::string& name, std::string_view bytes);

}  // namespace cantrip::session
