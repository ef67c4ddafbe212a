#pragma once

#include <vector>

#include "lang/lexer.h"

// The parser learns that an `end` or a bracket is missing only much later, when the construct has
// swallowed code that was not meant for it. The indentation usually shows where it should have
// closed. So the parser proposes a repair of the tokens, and the code is parsed again with it:
//
//   function f()
//    if a then
//     g()        <- an `end` is inserted here, before the first line that is no deeper than the
//     `if`
//   end
namespace cantrip::lang {

struct Repair {
  enum class Kind { insert, remove };

  Kind kind = Kind::insert;
  int offset = 0;      // where the token begins that is removed, or before which one is inserted
  TokenKind closer{};  // the token to insert
  int opener = 0;      // where the construct begins that the repair is for
  SyntaxError error;   // the next parse will not find this error, so the repair keeps it
};

// Returns the first token after `opener` that starts a line and is indented no deeper than the
// opener's line, or the end of the code. The branches of an `if` are passed over.
const Token& first_dedented_token(const Tokens& tokens, const Token& opener);

void apply_repairs(std::vector<Token>& tokens, std::vector<Repair> repairs);

}  // namespace cantrip::lang
