#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/platform.h"
#include "studio/editor/document.h"

namespace cantrip::studio {

// Writes a cart as it is in the editors, saved or not. The name chooses the form: a .p8.png as
// `cantrip convert` makes it, or anything that `cantrip export` makes. `root` is what --root says.
// A page or a program also holds `other_carts`.
// Returns what the user should know of the result.
Result<std::vector<std::string>> export_document(const session::Platform& platform,
                                                 Document& document, const std::string& path,
                                                 const std::string& root,
                                                 const std::string& data_folder,
                                                 const std::vector<std::string>& other_carts = {});

}  // namespace cantrip::studio
