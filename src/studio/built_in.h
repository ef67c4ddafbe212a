#pragma once

#include "cart/load.h"

// These files are built into the program. load_built_in() makes a cart from them.
namespace cantrip::studio {

EmbeddedFiles default_settings_files();
EmbeddedFiles system_files();   // runtime/system
EmbeddedFiles editor_files();   // runtime/system/editor
EmbeddedFiles shipped_files();  // carts

}  // namespace cantrip::studio
