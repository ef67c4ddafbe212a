#pragma once

#include <string>
#include <string_view>

namespace cantrip {

// Returns the 20 bytes of the SHA-1 digest. It detects damage, and is no defence against forgery.
std::string sha1(std::string_view message);

}  // namespace cantrip
