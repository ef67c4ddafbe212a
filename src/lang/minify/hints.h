#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/syntax.h"

namespace cantrip::lang::minifier {

// A stretch of a hinted string, which is either text or the name of a global or a field.
struct StringPart {
  enum class Kind : uint8_t { text, global, field };
  Kind kind = Kind::text;
  std::string_view text;
};

// The comments that speak to a minifier, in the form that shrinko8 defines. docs/shrinking.md lists
// them. A hint in a block comment is about the token after it, which is given by its offset.
class Hints {
 public:
  Hints(std::string_view code, const Tree& tree);

  // Returns the title, the author and the comments to keep, as lines of code.
  const std::string& heading() const { return heading_; }

  bool has(int offset, std::string_view hint) const;
  // Returns what follows the prefix, such as "rename::", in a hint that begins with it.
  std::optional<std::string_view> argument(int offset, std::string_view prefix) const;
  // Whether `--preserve:` covers a global such as "a", or a field such as "a.b". The name of the
  // table is empty if it has none.
  bool preserves(std::string_view path) const;
  // Splits a string that a hint says has names in it. The result is empty for any other.
  std::vector<StringPart> parts_of(int offset, std::string_view text) const;

 private:
  // Returns whether the comment is a hint about the whole cart.
  bool read_general_hint(std::string_view text);

  std::string heading_;
  std::string kept_comments_;
  std::multimap<int, std::string_view> by_token_;
  std::vector<std::string_view> preserved_;
  std::map<std::string_view, std::string_view> aliases_;
};

// Cuts text wherever `is_in_word` changes, so that words and what lies between them alternate.
std::vector<std::string_view> split_into_runs(std::string_view text, bool (*is_in_word)(char));

}  // namespace cantrip::lang::minifier
