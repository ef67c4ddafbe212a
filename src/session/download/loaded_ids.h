#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace cantrip::session {

struct LoadedId {
  std::string id;         // in lower case, without the '#'
  bool is_guess = false;  // the code has the string, but does not plainly pass it to load()
};

// Returns the carts that code loads by "#id", each once. If it also loads a cart whose name is
// computed, any other string that looks like an id is a guess. An id that is joined from pieces
// cannot be found.
std::vector<LoadedId> loaded_ids(const Source& source);

}  // namespace cantrip::session
