#pragma once

#include <functional>
#include <string>

#include "base/result.h"
#include "cart/cart_file.h"
#include "session/backups.h"
#include "session/platform/platform.h"
#include "session/sandbox.h"

namespace cantrip::session {

enum class Minify : uint8_t { no, safely, all };

struct Conversion {
  std::string in;  // the path that the cart was read from
  std::string out;
  bool is_listing = false;  // whether `in` holds code alone
  Minify minify = Minify::no;
  // If this is given, it compares the cart with its minified form before anything is written. It
  // returns a line for the user.
  std::function<Result<std::string>(const cart::Cart& original, const cart::Cart& minified)> verify;
};

// Writes `file` in the format that the name `out` asks for, with its #include files pasted in. A
// listing replaces only the code of a cart that is there. Warns on standard error of what PICO-8
// would refuse and of what is lost, and says on standard output what minifying has saved.
Status convert_cart(const Platform& platform, const Conversion& conversion, cart::CartFile file,
                    const Sandbox& sandbox, Backups& backups);

// Converts the first cart of the container `in`. If `out` is a .p8 or a .p8.png, the other carts
// are written beside it under their own names, where load() finds them.
Status convert_container(const Platform& platform, const Conversion& conversion,
                         const Sandbox& sandbox, Backups& backups);

}  // namespace cantrip::session
