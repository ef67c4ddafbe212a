#pragma once

#include "base/result.h"
#include "base/source.h"
#include "lang/syntax.h"

namespace cantrip {

// A fix that changes the meaning of code that already compiled gets a new revision. A state
// records the revision of its code, which is then compiled as it was.
//   1  The first.
//   2  The arguments of a `?` that is used as a value end with its line.
inline constexpr uint8_t language_revision = 2;

// Parses as today's PICO-8 does. Fails with the first syntax error, placed in the file that the
// user edits.
Result<syntax::Tree> parse(const Source& source);

// The same, but it goes on past the errors whose meaning is plain, such as forms that only old
// versions accepted. It lists those in Tree::tolerated.
Result<syntax::Tree> parse_to_play(const Source& source, uint8_t revision = language_revision);

}  // namespace cantrip
