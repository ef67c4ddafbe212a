#pragma once

#include <cstdint>
#include <string>

#include "base/result.h"
#include "cart/cart.h"
#include "session/platform/platform.h"

namespace cantrip::devtools {

struct VerifyOptions {
  std::string root;  // as --root
  uint32_t seed = 1;
  int64_t frames = 1800;
};

// Plays a cart and its minified form on the same random input, and compares their pictures, sound,
// RAM and printh() text after each frame. Returns a sentence that says how far they were the same,
// or an error that names the first frame in which they were not.
Result<std::string> verify_minified(const session::Platform& platform, const cart::Cart& original,
                                    const cart::Cart& minified, const VerifyOptions& options);

}  // namespace cantrip::devtools
