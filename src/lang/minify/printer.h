#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lang/minify/program.h"

namespace cantrip::lang::minifier {

// Ways to write one program. Which compresses best depends on the cart.
struct Layout {
  size_t longest_short_if = 0;  // in statements; with 0, every `if` has `then` and `end`
  // Each of these two may save bytes, and costs a token wherever it applies.
  bool renames_self = false;  // `function a.b(c)` for `function a:b()`
  bool spells_print = false;  // `print(a)` for `?a`
};

// A token of the result, or a line break. The names are chosen later.
struct Piece {
  enum class Kind : uint8_t { other, numeral, inside_string };

  std::string text;
  const Variable* variable = nullptr;  // stands in for the text
  Kind kind = Kind::other;
};

struct Listing {
  std::vector<Piece> pieces;
  // By Variable::number, the variables that it may not share a name with, since one would hide the
  // other.
  std::vector<std::vector<const Variable*>> rivals;
};

Listing print(const Program& program, const Layout& layout);

// Joins the pieces, with spaces only where they are needed. `names` is by Variable::number.
std::string join_pieces(const Listing& listing, const std::vector<std::string>& names);

}  // namespace cantrip::lang::minifier
