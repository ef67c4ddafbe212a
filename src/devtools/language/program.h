#pragma once

#include <map>
#include <string>
#include <vector>

#include "cart/cart.h"
#include "devtools/language/documents.h"

namespace cantrip::devtools::language {

// All the code that shares one set of globals: a cart with the files that it includes.
//
// The program of a `*_test.lua` file is the declarations of the test API, then the cart that it
// plays, and then the test. So a test sees the same names here as it does when it runs.
struct Program {
  struct Include {
    Place line;
    std::string file;
  };

  cart::Cart cart;  // named by the path of the cart or the test
  // The files that the user can edit as text, which leaves out pictures and cantrip's libraries.
  std::map<std::string, std::string> texts;
  std::vector<Include> includes;
  std::vector<Error> errors;  // the line of each has been left out of the code

  Documents::Versions versions;   // of every file that was read, or was looked for
  Documents::Versions includers;  // of those that decide which files are read
};

inline constexpr std::string_view test_declarations_name = "cantrip/declarations.lua";

bool is_test_file(const std::string& path);

// Loads as much as can be loaded. `root` is what --root says, or empty.
Program load_program(const Documents& documents, const std::string& path, const std::string& root);

}  // namespace cantrip::devtools::language
