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

// Returns page.html and, if this build had Emscripten, cantrip.wasm.gz.
EmbeddedFiles web_player_files();

}  // namespace cantrip::devtools
