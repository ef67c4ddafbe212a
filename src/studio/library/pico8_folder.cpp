#include "studio/library/pico8_folder.h"

#include "base/text.h"
#include "cart/cart_file.h"
#include "console/save_file.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

constexpr size_t max_pico8_file_size = 4 << 20;
constexpr std::string_view pico8_save_ending = ".p8d.txt";

std::string text_or_nothing(session::FileSystem& fs, const std::string& path) {
  const Result<std::string> bytes = fs.read_regular(path, max_pico8_file_size);
  return bytes ? normalize_text(*bytes) : "";
}

// A line of config.txt is a name, a value and perhaps a comment after " //".
std::string configured_folder(std::string_view config, std::string_view name,
                              const std::string& otherwise) {
  while (!config.empty()) {
    const std::string_view line = trim(take_line(config));
    if (line.substr(0, line.find_first_of(" \t")) != name) continue;
    const std::string_view value = trim(line.substr(0, line.find(" //")).substr(name.size()));
    if (!value.empty()) return std::string(value);
  }
  return otherwise;
}

// A line of favourites.txt has a bar before each column. The first is a download's id.
// Unverified: the fifth is the path of a cart that is not from the BBS.
void read_pico8_favourites(session::FileSystem& fs, std::string_view text, Pico8Folder& folder) {
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    for (int column = 1; line.starts_with('|'); ++column) {
      line.remove_prefix(1);
      const size_t end = std::min(line.find('|'), line.size());
      const std::string value(trim(line.substr(0, end)));
      line.remove_prefix(end);
      if (column == 1 && !value.empty()) folder.favourites.insert(value);
      if (column == 5 && !value.empty()) {
        folder.favourites.insert(fs.real_path(folder.carts + '/' + value));
      }
    }
  }
}

}  // namespace

Pico8Folder Pico8Folder::find(const session::Platform& platform) {
  if (platform.home_folder.empty()) return {};
  session::FileSystem& fs = platform.fs;
  for (const char* place :
       {".lexaloffle/pico-8", "Library/Application Support/pico-8", "AppData/Roaming/pico-8"}) {
    const std::string home = session::join_path(platform.home_folder, place);
    if (fs.kind(home) != session::FileKind::folder) continue;
    const std::string config = text_or_nothing(fs, home + "/config.txt");
    const auto locate = [&](std::string_view setting, const std::string& usual) {
      return fs.real_path(session::join_path(home, configured_folder(config, setting, usual)));
    };
    Pico8Folder folder{locate("root_path", "carts"), fs.real_path(home + "/bbs"),
                       locate("cdata_path", "cdata")};
    read_pico8_favourites(fs, text_or_nothing(fs, home + "/favourites.txt"), folder);
    return folder;
  }
  return {};
}

bool Pico8Folder::is_favourite(const std::string& cart) const {
  if (favourites.empty()) return false;
  return favourites.contains(session::is_within(cart, downloads) ? cart::cart_stem(cart) : cart);
}

std::vector<std::string> Pico8Folder::new_saves(session::FileSystem& fs,
                                                const std::string& data_folder) const {
  std::vector<std::string> ids;
  if (saves.empty()) return ids;
  for (const std::string& name : fs.list(saves)) {
    if (!name.ends_with(pico8_save_ending)) continue;
    const std::string id = name.substr(0, name.size() - pico8_save_ending.size());
    if (has_new_save(fs, data_folder, id)) ids.push_back(id);
  }
  return ids;
}

bool Pico8Folder::has_new_save(session::FileSystem& fs, const std::string& data_folder,
                               const std::string& id) const {
  if (saves.empty() || data_folder.empty() || !console::is_save_id(id)) return false;
  const std::string name = console::save_name(id);
  return fs.kind(session::join_path(saves, session::file_name_of(name))) ==
             session::FileKind::file &&
         fs.kind(session::join_path(data_folder, name)) == session::FileKind::missing;
}

Status Pico8Folder::copy_save(session::FileSystem& fs, const std::string& data_folder,
                              const std::string& id) const {
  const std::string copy = session::join_path(data_folder, console::save_name(id));
  const Result<std::string> bytes =
      fs.read_regular(session::join_path(saves, session::file_name_of(copy)), max_pico8_file_size);
  if (!bytes) return bytes.error();
  if (Status made = fs.make_folders(session::folder_of(copy)); !made) return made;
  const Result<bool> written = fs.create_new(copy, *bytes);
  return written ? Status{} : written.error();
}

}  // namespace cantrip::studio
