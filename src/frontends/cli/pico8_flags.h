#pragma once

#include <string>
#include <vector>

#include "frontends/cli/description.h"
#include "session/platform/platform.h"

namespace cantrip {

// The words of a `run` command with PICO-8's own flags, which editor plug-ins pass, turned into
// ours. Those that have no counterpart are dropped, with a note on standard error.
std::vector<std::string> translate_pico8_flags(const Platform& platform, const Command& run,
                                               const std::vector<std::string>& words);

}  // namespace cantrip
