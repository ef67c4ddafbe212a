#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <memory>
#include "console/console.h"
#include "frontends/libretro/cheats.h"
#include "frontends/libretro/core_host.h"
#include "frontends/libretro/devices.h"
#include "frontends/libretro/frontend.h"
#include "frontends/libretro/options.h"
#include "frontends/libretro/vfs_file_system.h"
#include "machine/display.h"
#include "os/native_clock.h"
#include "os/native_file_system.h"
#include "os/native_terminal.h"
#include "session/platform/platform.h"

namespace cantrip::libretro {

// All that lasts from retro_load_game() to retro_unload_game().
class Game {
 public:
  explicit Game(const Frontend& frontend);
  ~Game();
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  // The other methods need this to have succeeded.
  Status load(const retro_game_info& content);

  void run();
  console::Console& console() { return *console_; }
  Devices& devices() { return devices_; }
  Cheats& cheats() { return cheats_; }

  // Front ends size their buffers once, so this never changes, and states are padded to it.
  size_t state_size() const { return options_.state_size; }
  bool save_state(std::span<uint8_t> out);
  bool load_state(std::span<const uint8_t> state);

 private:
  void expose_ram();
  void show_picture();
  void play_sound();

  const Frontend& frontend_;
  const CoreOptions options_;
  os::NativeTerminal terminal_;
  os::NativeFileSystem local_files_{terminal_};
  std::unique_ptr<session::FileSystem> vfs_files_;  // null if the front end offers no VFS
  os::NativeClock clock_;
  session::Tasks no_tasks_;
  const session::Platform platform_{vfs_files_ ? *vfs_files_ : local_files_, terminal_, clock_,
                                    no_tasks_, os::native_data_folder()};
  CoreHost host_;
  std::optional<console::Console> console_;
  Devices devices_;
  Cheats cheats_;
  machine::RgbPicture pixels_;
  std::vector<int16_t> stereo_;
  retro_memory_descriptor ram_descriptor_{};
  bool reported_full_state_ = false;
};

}  // namespace cantrip::libretro
