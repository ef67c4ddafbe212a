#include "studio/files/file_names.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {

// It is not plain "cantrip", which is what the program itself is unpacked or cloned as.
std::string default_carts_folder(const session::Platform& platform) {
  return platform.fs.real_path(session::join_path(platform.home_folder, "cantrip-carts"));
}

std::string unused_name(session::FileSystem& fs, const std::string& folder, const std::string& stem,
                        std::string_view extension) {
  std::string name = stem;
  for (int number = 2;
       fs.kind(session::join_path(folder, concat(name, extension))) != session::FileKind::missing;
       ++number) {
    name = concat(stem, '-', number);
  }
  return name;
}

Result<std::string> path_for_name(const session::Platform& platform, const std::string& folder,
                                  std::string_view typed, std::string_view extension) {
  std::string wanted(trim(typed));
  if (wanted.starts_with("~/")) wanted = session::join_path(platform.home_folder, wanted.substr(2));
  if (!to_lower(wanted).ends_with(extension)) {
    // Half of a double extension, as in "game.png", stands for the whole.
    const size_t dot = std::min(wanted.rfind('.'), wanted.size());
    const std::string half = to_lower(wanted.substr(dot));
    if (extension.ends_with(half) || extension.starts_with(half + '.')) wanted.resize(dot);
    wanted += extension;
  }

  const std::string name = session::file_name_of(wanted);
  const auto is_reserved = [](unsigned char c) {
    return c < ' ' ||
           std::string_view("\"\\<>:|?*").find(static_cast<char>(c)) != std::string::npos;
  };
  if (name.size() == extension.size()) return Error{{}, "type a name first"};
  if (name.starts_with('.')) return Error{{}, "a name that starts with a dot would be hidden"};
  if (std::any_of(name.begin(), name.end(), is_reserved)) {
    return Error{{}, "a name cannot have any of \" \\ < > : | ? *"};
  }
  std::string path = session::normal_path(session::join_path(folder, wanted));
  const std::string parent = session::folder_of(path);
  if (parent != folder && platform.fs.kind(parent) != session::FileKind::folder) {
    return Error{{}, concat("there is no folder ", parent)};
  }
  return path;
}

}  // namespace cantrip::studio
