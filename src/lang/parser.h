#pragma once

#include "base/result.h"
#include "base/source.h"
#include "lang/syntax.h"

namespace cantrip::lang {

// A fix that changes the meaning of code that already compiled gets a new revision. A state
// records the revision of its code, which is then compiled as it was.
//   1  The first.
//   2  The arguments of a `?` that is used as a value end with its line.
inline constexpr uint8_t language_revision = 2;

// Parses as today's PICO-8 does. It fails with the first syntax error, which is placed in the file
// that the user edits.
Result<Tree> parse(const Source& source);

// Parses as parse() does, but accepts the errors whose meaning is plain, such as forms that only
// old versions allowed. Tree::tolerated lists them.
Result<Tree> parse_to_play(const Source& source, uint8_t revision = language_revision);

// Gives a tree for any text, for tools that work on code while it is being typed. If
// parse_to_play() would fail, its error is the first of Tree::errors, and the tree must not be
// compiled.
Tree parse_with_recovery(const Source& source);

// Places a syntax error in the user's file, and shows its line.
Error to_error(const Source& source, const SyntaxError& error);

}  // namespace cantrip::lang
