#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fixed.h"
#include "cart/cart.h"
#include "devtools/testing/test_groups.h"
#include "devtools/testing/test_options.h"
#include "script/compiler.h"
#include "session/platform/platform.h"
#include "session/sandbox.h"

namespace cantrip::devtools {

// A *_test.lua file and the cart that it tests, each read and compiled once for all its tests.
struct LuaTestFile {
  // Runs the file's top level to learn its cart and its tests. `options` must outlive the file.
  static Result<LuaTestFile> load(const session::Platform& platform, const std::string& path,
                                  const TestOptions& options);

  // Converts one of the file's strings to UTF-8.
  std::string readable(std::string_view p8scii) const;
  // Returns the path that the file means by `name`, which must be inside its root.
  Result<std::string> resolve(std::string_view name) const;
  // Does the same for a cart or a script that is only read. That may be anywhere, as on the command
  // line, unless --root is given.
  Result<std::string> resolve_input(std::string_view name) const;
  Status set_cart(Result<cart::Cart> chosen);

  const session::Platform& platform;
  std::string path;
  const TestOptions& options;
  session::Sandbox sandbox;
  std::string text;  // UTF-8
  script::SharedProgram program;
  std::vector<std::string> replaced_names;  // the API functions that it may replace

  cart::Cart cart;
  script::SharedProgram cart_program;
  bool cart_has_callbacks = false;
  bool names_cart = false;
  std::optional<Fixed> seed;
  std::string parameter;

  // Each test has an entry in both of these lists.
  std::vector<std::string> names;
  std::vector<TestLocation> locations;
};

}  // namespace cantrip::devtools
