#pragma once

#include <string>

#include "base/result.h"
#include "base/source.h"

namespace cantrip::lang {

// Returns the same program in fewer characters: without comments or spacing, and with short names
// for its locals. The two comment lines at the top, which are a cart's title and author, stay. A
// syntax error makes it fail.
Result<std::string> minify(const Source& source);

}  // namespace cantrip::lang
