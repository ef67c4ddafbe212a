#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/embedded.h"
#include "base/result.h"
#include "devtools/export/zip.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools {

// An exported game shows this in its help. Every cantrip holds the words, and is known by them.
inline constexpr std::string_view game_summary = "A game, played by the fantasy console cantrip";

// A cantrip for any platform, to which a game can be attached.
struct Player {
  std::string path;
  std::string bytes;
  std::string_view extension;    // of a program on its platform
  std::string_view sdl_library;  // the file that goes beside it; empty if SDL is the system's
};

// Refuses any other program.
Result<Player> read_player(session::FileSystem& fs, const std::string& path);

// Reads the copy of `sdl_library` that lies beside the player.
Result<std::string> read_sdl_library(session::FileSystem& fs, const Player& player);

// Returns the files that must be handed out with a game that is made from `player`.
Result<std::vector<ZipEntry>> companion_files(session::FileSystem& fs, const Player& player);

EmbeddedFiles licence_files();

}  // namespace cantrip::devtools
