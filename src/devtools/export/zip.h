#pragma once

#include <string>
#include <string_view>

namespace cantrip::devtools {

// Returns a zip archive of one file, uncompressed and dated 1980, so that exports repeat byte for
// byte.
std::string make_zip(std::string_view name, std::string_view bytes);

}  // namespace cantrip::devtools
