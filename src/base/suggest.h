#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cantrip {

// Returns the known name that `name` is most likely a typo for, if any is close enough to be worth
// a "did you mean". It is never `name` itself, and does not depend on the order of `known`.
std::optional<std::string> closest_name(std::string_view name,
                                        const std::vector<std::string>& known);

}  // namespace cantrip
