#pragma once

#include <string>

#include "base/embedded.h"
#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools {

// Fills a folder that is missing or empty from a template, and gives the path of the cart in it,
// which is named after the folder.
Result<std::string> create_project(session::FileSystem& fs, const std::string& folder,
                                   const std::string& template_name);

// Returns runtime/templates, which has a folder for each template.
EmbeddedFiles template_files();

}  // namespace cantrip::devtools
