#pragma once

#include <string>

#include "session/platform/file_system.h"
#include "session/platform/network.h"
#include "session/platform/tasks.h"
#include "session/platform/terminal.h"
#include "session/platform/wall_clock.h"

namespace cantrip::session {

// All that the session, the devtools and the studio take from the outside world. A front end makes
// one and passes it down, and it must outlive whatever it is passed to. Code that needs only files
// takes just the FileSystem.
struct Platform {
  FileSystem& fs;
  Terminal& terminal;
  WallClock& clock;
  Tasks& tasks;
  std::string default_data_folder;  // empty if the user has no home
  std::string program_path;         // cantrip's own file, which `export` copies; may be empty
  std::string home_folder;          // empty if the user has none
  Network* network = nullptr;       // only for downloading carts; null where there is none

  Platform with_terminal(Terminal& other) const {
    return {fs, other, clock, tasks, default_data_folder, program_path, home_folder, network};
  }
};

}  // namespace cantrip::session
