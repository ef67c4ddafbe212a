#include "studio/settings/settings_file.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {

SettingsFile::SettingsFile(session::FileSystem& fs, const std::string& data_folder)
    : fs_(fs), path_(data_folder.empty() ? "" : session::join_path(data_folder, "settings.txt")) {}

Result<std::string> SettingsFile::read_or_create() const {
  if (path_.empty()) return std::string();
  if (fs_.kind(path_) != session::FileKind::missing) {
    return fs_.read_regular(path_, max_settings_size);
  }
  if (Status made = fs_.make_folders(session::folder_of(path_)); !made) return made.error();
  if (Status written = fs_.replace(path_, default_settings()); !written) return written.error();
  return std::string(default_settings());
}

ParsedSettings SettingsFile::load() const {
  const Result<std::string> bytes = read_or_create();
  ParsedSettings parsed = parse_settings(path_, bytes ? *bytes : "");
  if (!bytes) parsed.mistakes.push_back(bytes.error());
  return parsed;
}

Status SettingsFile::change(std::string_view setting, std::string_view value,
                            std::string_view section) const {
  if (path_.empty()) return {};
  const Result<std::string> bytes = read_or_create();
  if (!bytes) return bytes.error();
  const std::vector<Error> mistakes = parse_settings(path_, *bytes).mistakes;
  if (!mistakes.empty()) {
    return Error{mistakes.front().place,
                 session::format_text("the change is not saved: {}", mistakes.front().message)};
  }
  return fs_.replace(path_, with_setting(*bytes, setting, value, section));
}

}  // namespace cantrip::studio
