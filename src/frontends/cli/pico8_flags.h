#pragma once

#include <string>
#include <vector>

#include "frontends/cli/description.h"
#include "session/platform/platform.h"

namespace cantrip::cli {

// Translates PICO-8's own flags, which editor plug-ins pass, into those of `cantrip run`. A flag
// that has no counterpart is dropped, with a note on standard error.
std::vector<std::string> translate_pico8_flags(const session::Platform& platform,
                                               const Command& run,
                                               const std::vector<std::string>& words);

}  // namespace cantrip::cli
