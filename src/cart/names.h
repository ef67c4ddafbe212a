#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// How carts name other files, wherever those are kept.
namespace cantrip::cart {

// Returns the path of the file that the cart `from` calls `name`. Both paths start from one folder,
// and a name that leaves it is refused.
Result<std::string> path_from(const std::string& from, const std::string& name);
// Returns a form that is equal for names that a cart cannot tell apart, or that differ only in
// letter case.
std::string loose_form(const std::string& name);

// Returns whether ls() lists a file of this name.
bool is_cart_name(const std::string& name);

// Returns whether `id` is well formed for load("#id").
bool is_download_id(const std::string& id);
// Returns which of a folder's files load("#id") means. `id` is in lower case.
std::optional<std::string> find_download(const std::vector<std::string>& names,
                                         const std::string& id);

// Returns a stem for the name of a file that belongs to `cart`. `identity` tells apart carts of one
// name.
std::string unique_stem(const std::string& cart, std::string_view identity);
// Returns where in the data folder a cart's overlay is kept.
std::string overlay_file(const std::string& cart, std::string_view identity);

}  // namespace cantrip::cart
