#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/platform.h"

namespace cantrip::devtools {

struct ExportOptions {
  std::vector<std::string> carts;  // the game starts with the first
  std::string output;              // its extension chooses the form
  std::string root;
  bool library = false;  // see PageKind
  std::string player;    // a cantrip for any platform, to be copied in place of this one
  // If this is not empty, it is bundled in place of the first cart's file.
  std::string first_cart_bytes;
  std::string page_template;  // the path of the maker's own page
};

// Writes a game as one file that plays by itself: a web page, a program, or a zip of either.
Status export_game(const session::Platform& platform, const ExportOptions& options);

}  // namespace cantrip::devtools
