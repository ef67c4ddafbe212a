#pragma once

#include <vector>

#include "base/source.h"
#include "lang/lint.h"
#include "lang/syntax.h"

namespace cantrip::devtools {

// Warns of each line on which a string has a character that P8SCII lacks, as that prints as other
// glyphs. The names of files are spared, since they are matched by their bytes.
std::vector<lang::Warning> find_foreign_text(const Source& source, const lang::Tree& tree);

}  // namespace cantrip::devtools
