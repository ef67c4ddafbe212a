#pragma once

#include <string_view>
#include <vector>

#include "base/source.h"
#include "lang/index.h"
#include "lang/warning.h"

namespace cantrip::lang {

inline constexpr std::string_view undefined_global = "undefined-global";
inline constexpr std::string_view unused_local = "unused-local";

// Finds what is probably a mistake, in the order of the code. Silenced lines get no warnings.
//
// These warnings fail `check --strict`, and a cart that passed that once must always pass. So a new
// check belongs in pedantic_lint().
std::vector<Warning> lint(const Source& source, const Tree& tree, const SymbolIndex& index);
std::vector<Warning> lint(const Source& source, const Tree& tree);

}  // namespace cantrip::lang
