#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "frontends/cli/description.h"

namespace cantrip::cli {

// `words` are those that the user typed after `name`, such as "cantrip run". If they ask for help,
// the result has "--help", whose text() is the help.
Result<Arguments> parse_arguments(const std::string& name, const Command& command,
                                  std::vector<std::string> words);

}  // namespace cantrip::cli
