#pragma once

#include <string>
#include <string_view>

#include "session/platform/file_system.h"
#include "studio/settings/player_settings.h"

namespace cantrip::studio {

// settings.txt in the data folder. With no data folder there is none, and the defaults hold.
class SettingsFile {
 public:
  SettingsFile(FileSystem& fs, const std::string& data_folder);

  // Writes the default file if there is none. One that cannot be read counts as a mistake.
  ParsedSettings load() const;
  // Rewrites one value in the file as it now is, unless that has a mistake.
  Status change(std::string_view setting, std::string_view value) const;

 private:
  Result<std::string> read_or_create() const;

  FileSystem& fs_;
  std::string path_;
};

}  // namespace cantrip::studio
