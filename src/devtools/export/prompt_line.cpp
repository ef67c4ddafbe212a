#include "devtools/export/prompt_line.h"

#include "base/concat.h"
#include "base/text.h"
#include "cart/cart_file.h"

namespace cantrip::devtools {
namespace {

std::string_view take_prompt_word(std::string_view& line) {
  line = trim(line);
  const std::string_view word = line.substr(0, line.find(' '));
  line.remove_prefix(word.size());
  return word;
}

}  // namespace

PromptLine::PromptLine(std::string_view line, std::string_view flags_with_values) {
  while (!trim(line).empty()) {
    const std::string_view word = take_prompt_word(line);
    if (word.size() == 2 && word[0] == '-' && is_letter(word[1])) {
      const char letter = to_lower(word[1]);
      const bool has_value = flags_with_values.find(letter) != std::string_view::npos;
      flags[letter] = has_value ? take_prompt_word(line) : "";
    } else if (!files.empty() && cart::last_part(files.back()).find('.') == std::string::npos) {
      files.back() += concat(' ', word);
    } else {
      files.emplace_back(word);
    }
  }
}

}  // namespace cantrip::devtools
