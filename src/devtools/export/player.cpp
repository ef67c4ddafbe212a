#include "devtools/export/player.h"

#include <utility>

#include "devtools/export/executable.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

constexpr std::string_view windows_magic = "MZ";
constexpr std::string_view linux_magic = "\177ELF";
constexpr std::string_view mac_magic = "\xcf\xfa\xed\xfe";
constexpr std::string_view universal_mac_magic = "\xca\xfe\xba\xbe";

}  // namespace

Result<Player> read_player(session::FileSystem& fs, const std::string& path) {
  Result<std::string> bytes = fs.read(path, max_program_size);
  if (!bytes) return bytes.error();
  const bool is_for_windows = bytes->starts_with(windows_magic);
  const bool is_for_mac = bytes->starts_with(mac_magic) || bytes->starts_with(universal_mac_magic);
  const bool is_program = is_for_windows || is_for_mac || bytes->starts_with(linux_magic);
  if (!is_program || bytes->find(game_summary) == std::string::npos) {
    return Error{{path},
                 "this is not the program cantrip; unpack the package for that platform, and name "
                 "its cantrip.exe or bin/cantrip"};
  }
  if (has_game(*bytes)) return Error{{path}, "this is an exported game, and not cantrip itself"};
  Player player{path, std::move(*bytes)};
  if (is_for_mac) player.sdl_library = "libSDL2-2.0.0.dylib";
  if (is_for_windows) {
    player.extension = ".exe";
    player.sdl_library = "SDL2.dll";
  }
  return player;
}

Result<std::string> read_sdl_library(session::FileSystem& fs, const Player& player) {
  const std::string path = session::join_path(session::folder_of(fs.real_path(player.path)),
                                              std::string(player.sdl_library));
  Result<std::string> library = fs.read_regular(path, max_program_size);
  if (library) return library;
  return Error{{path},
               session::format_text("{}; the game cannot open a window without it",
                                    library.error().message)};
}

Result<std::vector<ZipEntry>> companion_files(session::FileSystem& fs, const Player& player) {
  std::vector<ZipEntry> files = {
      {"licences.txt", std::string(*licence_files().find("licences.txt"))}};
  if (player.sdl_library.empty()) return files;
  Result<std::string> library = read_sdl_library(fs, player);
  if (!library) return library.error();
  files.push_back({std::string(player.sdl_library), std::move(*library), true});
  return files;
}

}  // namespace cantrip::devtools
