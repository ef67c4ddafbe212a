#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "session/platform/platform.h"

// The names that the window suggests for files, and those that the user types.
namespace cantrip::studio {

// Returns the folder that carts go in when the user has named none. It need not exist.
std::string default_carts_folder(const session::Platform& platform);

// Returns `stem`, or that with a number, so that no file in `folder` has the name with `extension`.
std::string unused_name(session::FileSystem& fs, const std::string& folder, const std::string& stem,
                        std::string_view extension);

// Returns the path that `typed` means in `folder`, ending in `extension`. It may be a path itself,
// into a folder that exists. A name that some system could not store is refused.
Result<std::string> path_for_name(const session::Platform& platform, const std::string& folder,
                                  std::string_view typed, std::string_view extension);

}  // namespace cantrip::studio
