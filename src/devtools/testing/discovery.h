#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools {

// Returns the files that `paths` name, and each *_test.lua and *_test.p8 under the folders that
// they name. With no paths it searches the working directory. Hidden folders are skipped, and no
// file comes twice. A named file that is not a cart or a listing is an error here; one that the
// search finds fails later, as a test.
Result<std::vector<std::string>> find_test_files(session::FileSystem& fs,
                                                 const std::vector<std::string>& paths);

// Returns whether a test file is Lua that uses the test API. Any other is a self-checking cart.
bool is_lua_test(const std::string& path);

}  // namespace cantrip::devtools
