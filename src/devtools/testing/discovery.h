#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip {

// The files that `paths` name, and each *_test.lua and *_test.p8 under the folders that they name;
// with no paths, under the working directory. Hidden folders are passed over, and no file comes
// twice. A file that is named must be a cart or a listing; one that is found fails as a test.
Result<std::vector<std::string>> find_test_files(FileSystem& fs,
                                                 const std::vector<std::string>& paths);

// Any other test file is a self-checking cart.
bool is_lua_test(const std::string& path);

}  // namespace cantrip
