#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cantrip::devtools {

// What follows EXPORT or IMPORT at PICO-8's prompt, such as "-i 32 game.bin level2.p8".
struct PromptLine {
  // `flags_with_values` has the letter of each flag that takes the next word. A file's name may
  // have spaces, as it ends only with a word that has an extension.
  PromptLine(std::string_view line, std::string_view flags_with_values);

  std::vector<std::string> files;
  std::map<char, std::string> flags;  // by lower-case letter
};

}  // namespace cantrip::devtools
