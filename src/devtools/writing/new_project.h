#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/embedded.h"
#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools {

struct Template {
  std::string_view name;
  std::string_view summary;
};

// Each is a folder of runtime/templates. The one that is easiest to start from is first.
inline constexpr std::array<Template, 3> templates = {{
    {"starter", "a tiny game in one file"},
    {"blank", "a dot, and a test of it"},
    {"platformer", "run, jump and scroll"},
}};

// Fills a folder that is missing or empty from a template, and gives the path of the cart in it,
// which is named after the folder.
Result<std::string> create_project(session::FileSystem& fs, const std::string& folder,
                                   const std::string& template_name);

// Returns runtime/templates, which has a folder for each template.
EmbeddedFiles template_files();

}  // namespace cantrip::devtools
