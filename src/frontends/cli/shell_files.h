#pragma once

#include <string>
#include <vector>

#include "frontends/cli/description.h"

// These files are made from the commands' own descriptions, so that they cannot go stale.
namespace cantrip::cli {

std::string man_page(const std::vector<Command>& commands);
std::string bash_completions(const std::vector<Command>& commands);
std::string zsh_completions(const std::vector<Command>& commands);
std::string fish_completions(const std::vector<Command>& commands);

}  // namespace cantrip::cli
