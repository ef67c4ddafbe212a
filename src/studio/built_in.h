#pragma once

#include "cart/load.h"

// For load_built_in().
namespace cantrip {

EmbeddedFiles default_settings_files();
EmbeddedFiles system_files();   // runtime/system
EmbeddedFiles editor_files();   // runtime/system/editor
EmbeddedFiles shipped_files();  // carts

}  // namespace cantrip
