#pragma once

#include <string>

#include "base/embedded.h"
#include "base/result.h"
#include "console/bundle.h"

namespace cantrip::devtools {

enum class PageKind {
  game,     // starts the bundle's first cart
  library,  // offers each of its carts, and takes any other
};

// Returns one HTML file that holds the web player and the bundle.
Result<std::string> make_web_page(const console::Bundle& bundle, PageKind kind);

// Returns the maker's own page, with the game's script for each ##js_file## and its label for each
// ##label_file##, as in PICO-8's templates. Both are data: addresses, so it is still one file.
// `name` is for messages.
Result<std::string> fill_template(const console::Bundle& bundle, const std::string& name,
                                  std::string_view form);

// Returns the files that src/frontends/web/page/build.ts makes, or none without Emscripten.
EmbeddedFiles web_player_files();

}  // namespace cantrip::devtools
