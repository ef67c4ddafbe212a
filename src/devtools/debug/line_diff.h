#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace cantrip::devtools::debug {

// Returns, for each old line, the index that it has among the fresh ones, of which there must be
// some. Lines that have changed are laid over those that took their place.
std::vector<size_t> follow_lines(std::span<const std::string_view> old,
                                 std::span<const std::string_view> fresh);

}  // namespace cantrip::devtools::debug
