#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fixed.h"
#include "session/platform/platform.h"

namespace cantrip::console {
struct Bundle;
}  // namespace cantrip::console

namespace cantrip::session {

// This is what --watch does when the code changes.
enum class CodeChange { swap, restart, replay };
inline constexpr std::array<std::string_view, 3> code_change_names = {"swap", "restart", "replay"};

// The flags of `cantrip run`, as docs/command-line.md describes them. An empty path is not given.
struct RunOptions {
  std::string cart;
  std::string assets;
  std::string sprites;  // a PNG and a map file, laid over the cart's own
  std::string map;
  std::string root;
  std::string data_dir;
  bool write_carts = false;
  bool keeps_files_in_memory = false;       // as a test does; no flag sets it
  const console::Bundle* bundle = nullptr;  // of an exported game, whose first cart is `cart`
  bool has_library = false;  // the cart was chosen there, and its pause menu leads back

  bool headless = false;
  bool script = false;  // PICO-8's -x, which is headless too
  std::optional<CodeChange> watch;
  std::optional<int64_t> frames;
  std::optional<Fixed> seed;
  std::string parameter;  // UTF-8
  int cpu_scale = 1;
  bool reference_interpreter = false;

  std::string input;
  std::string record;
  std::string load_state;
  std::string save_state;
  std::string serial_in;
  std::string serial_out;

  std::string screenshot;
  std::string gif;
  std::string wav;
  int scale = 1;

  // Returns `data_dir` if it is given, and otherwise the usual place. A headless run gets an empty
  // path instead, which keeps its files in memory.
  std::string data_folder(const Platform& platform) const;
  // Returns the files that the flags name for reading.
  std::vector<std::string> inputs() const;
};

}  // namespace cantrip::session
