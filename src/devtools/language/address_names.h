#pragma once

#include <string>

namespace cantrip::devtools::language {

// Says what is at an address from 0 to 0xffff, as in "0x6040: the screen (0x6000 + 64)".
std::string describe_address(int address);

}  // namespace cantrip::devtools::language
