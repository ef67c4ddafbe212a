#pragma once

#include <string>
#include <string_view>

namespace cantrip::devtools::lsp {

// Returns the path of a `file:` URI. Any other, such as that of a buffer that was never saved,
// stays as it is, and so serves as the name of a file that is not there.
std::string path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

}  // namespace cantrip::devtools::lsp
