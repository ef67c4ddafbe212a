#pragma once

#include <string>
#include <string_view>

#include "session/assets/map_file.h"

namespace cantrip::session {

// Reads sprite numbers as spreadsheets save them. An empty cell is sprite 0, and so is Tiled's -1.
Result<MapFile> decode_csv_map(const std::string& name, std::string_view text);

}  // namespace cantrip::session
