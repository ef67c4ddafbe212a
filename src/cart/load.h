#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/embedded.h"
#include "base/result.h"
#include "cart/cart.h"
#include "cart/cart_file.h"

namespace cantrip::cart {

// This limits a cart's code with everything that it includes, in P8SCII characters.
inline constexpr size_t max_code_size = 2 << 20;
inline constexpr int max_includes = 1024;
inline constexpr size_t max_included_bytes = 32 << 20;

struct IncludedFile {
  std::string name;  // for messages
  std::string bytes;
};

// Fetches the file that an #include line names. `path` is UTF-8 with forward slashes, relative to
// the cart and untrusted. Only the message of an error is used.
using IncludeResolver = std::function<Result<IncludedFile>(const std::string& path)>;

// Turns the bytes of a file in any format into a cart ready to run. With no resolver, only
// cantrip's own libraries can be included.
Result<Cart> load_cart(const std::string& name, std::string_view bytes,
                       const IncludeResolver& resolver = {});

// Loads one of `files` as a cart, which may include those beside it.
Result<Cart> load_built_in(EmbeddedFiles files, const std::string& path);

// Returns the file's code with its #include lines replaced. It may add to the file's warnings.
Result<Source> expand_includes(const std::string& name, CartFile& file,
                               const IncludeResolver& resolver);

// Returns the files of runtime/lib, which carts reach as `#include cantrip/NAME.lua`.
EmbeddedFiles library_files();

}  // namespace cantrip::cart
