#pragma once

#include <string>
#include <string_view>

#include "session/platform/file_system.h"
#include "studio/settings/player_settings.h"

namespace cantrip::studio {

// settings.txt in the data folder. With no data folder there is none, and the defaults hold.
class SettingsFile {
 public:
  SettingsFile(session::FileSystem& fs, const std::string& data_folder);

  // Reads the settings, and first writes the default file if there is none. A file that cannot be
  // read gives the defaults and an error.
  ParsedSettings load() const;
  // Changes one value in the file as it now is on disk. It refuses if the file has an error.
  Status change(std::string_view setting, std::string_view value,
                std::string_view section = {}) const;

 private:
  Result<std::string> read_or_create() const;

  session::FileSystem& fs_;
  std::string path_;
};

}  // namespace cantrip::studio
