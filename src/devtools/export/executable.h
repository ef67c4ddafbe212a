#pragma once

#include <optional>
#include <string>

#include <functional>
#include "base/result.h"
#include "console/bundle.h"
#include "session/platform/platform.h"

// A game as a native program: a copy of cantrip, then the bundle, its size in 8 hex digits, and a
// mark. Loaders ignore what follows a program.
namespace cantrip::devtools {

inline constexpr size_t max_program_size = 1 << 30;

// Returns `program` with the game after it.
std::string attach_game(std::string_view program, const console::Bundle& bundle);
bool has_game(std::string_view program);

// Returns the last `size` bytes of a program, or none if it is shorter.
using ReadEnd = std::function<std::string(size_t size)>;

// Returns the game that is attached to the program at `path`. cantrip itself has none.
Result<std::optional<console::Bundle>> attached_bundle(session::FileSystem& fs,
                                                       const std::string& path,
                                                       const ReadEnd& read_end);

}  // namespace cantrip::devtools
