#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "lang/syntax.h"

namespace cantrip::lang {

// These are PICO-8's limits. They apply to the code with its included files.
inline constexpr int token_limit = 8192;
inline constexpr int character_limit = 65535;

// Counts the tokens as PICO-8 does for its limit, up to the first invalid one.
int count_tokens(std::string_view code);

// Counts the tokens in any part of some code, which it reads only once.
class TokenCounter {
 public:
  explicit TokenCounter(std::string_view code);

  int total() const { return static_cast<int>(offsets_.size()); }
  int count(Span span) const;

 private:
  std::vector<int> offsets_;  // where each token begins that counts towards the limit
};

struct FileSize {
  std::string file;
  int tokens = 0;
  int characters = 0;
};

// Lists the files in the order in which they first appear. The figures add up to those of the
// whole.
std::vector<FileSize> sizes_by_file(const Source& source);

struct TabSize {
  std::string name;  // UTF-8: the comment on its first line, or empty if there is none
  Place place;
  Span span;  // with the line `-->8` that starts it
  int tokens = 0;
};

// Lists the tabs of the cart's own file, of which there is at least one. An included file counts
// towards the tab that includes it.
std::vector<TabSize> sizes_by_tab(const Source& source, const TokenCounter& tokens);

struct FunctionSize {
  std::string name;  // UTF-8; empty if it has none
  Place place;
  int tokens = 0;  // from `function` to `end`, with any functions inside
};

// Lists the functions in the order of the code. One that has no name is left out if it lies inside
// another.
std::vector<FunctionSize> sizes_by_function(const Source& source, const Tree& tree);

}  // namespace cantrip::lang
