#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/source.h"
#include "lang/index.h"
#include "lang/warning.h"

namespace cantrip::lang {

inline constexpr std::string_view unused_global = "unused-global";
inline constexpr std::string_view unused_function = "unused-function";

// Finds code that has no effect, or that undoes other code: names that are never used, definitions
// that replace one another, and API functions that are lost. The warnings are in the order of the
// code, and silenced lines get none.
std::vector<Warning> pedantic_lint(const Source& source, const Tree& tree,
                                   const SymbolIndex& index);

// Returns an assignment that gives the variable a value that cannot be called, such as a number. It
// returns null if there is none, or if another assignment looks as if it gives it a function.
const Reference* assignment_of_data(const Symbol& variable, const SymbolIndex& index);

// Returns each run of name characters in the code's quoted strings, with the first string that has
// it. Carts save tokens by keeping the names of globals and fields in such strings.
std::unordered_map<std::string_view, const String*> quoted_words(const Tree& tree);

}  // namespace cantrip::lang
