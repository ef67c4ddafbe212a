#pragma once

#include <functional>
#include <string>

#include "base/result.h"
#include "cart/cart_file.h"
#include "session/backups.h"
#include "session/platform/platform.h"

// PICO-8's EXPORT command, for its flag -export and for export() in a build script.
namespace cantrip::devtools {

// The cart that the command acts on.
struct WorkingCart {
  std::string path;
  cart::CartFile file;
  bool is_changed = false;  // whether `file` differs from what is at `path`
};

struct ExportPlaces {
  // Turns a name in the command into a path.
  using Locate = std::function<Result<std::string>(const std::string& name)>;

  Locate input;
  Locate output;
  std::string root;  // what --root says
  session::Backups& backups;
};

// `line` is like "-f game.html level2.p8". The first file's extension chooses what is written.
Status export_as_pico8(const session::Platform& platform, const WorkingCart& cart,
                       const std::string& line, const ExportPlaces& places);

}  // namespace cantrip::devtools
