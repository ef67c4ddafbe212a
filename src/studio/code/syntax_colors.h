#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "lang/lexer.h"
#include "studio/paint.h"

namespace cantrip::studio {

// Colours code as it is typed. The lexer alone is quick enough to run after every key, and the
// names of the cart's functions come from the last analysis.
class SyntaxColors {
 public:
  // `code` is UTF-8, which lexes as its P8SCII would.
  void lex(std::string_view code) { tokens_ = lang::lex(code, {.unclosed_comment = true}); }

  // Returns the colour of each byte of the line from `begin` to `end` of the code last lexed.
  std::vector<paint::Color> of_line(std::string_view code, int begin, int end,
                                    const std::unordered_set<std::string>& function_names) const;

 private:
  lang::Tokens tokens_;
};

}  // namespace cantrip::studio
