#pragma once

#include <map>
#include <optional>
#include <string>

namespace cantrip::cart {

// Returns the path of the cart that a game made of these files starts with, if there is any cart.
// That is one which the others' code does not name, or else the one that names the most others.
std::optional<std::string> find_first_cart(const std::map<std::string, std::string>& files);

}  // namespace cantrip::cart
