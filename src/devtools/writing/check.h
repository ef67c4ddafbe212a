#pragma once

#include <string>
#include <vector>

#include "cart/cart.h"
#include "lang/lint.h"
#include "lang/token_count.h"

namespace cantrip::devtools {

// How a cart's code stands against PICO-8's limits, and what looks wrong in it.
struct CheckReport {
  int tokens = 0;
  int characters = 0;
  int compressed = 0;
  std::vector<lang::FileSize> files;
  std::vector<lang::TabSize> tabs;
  std::vector<lang::FunctionSize> functions;  // none after a syntax error
  std::vector<lang::Warning> warnings;
  std::vector<Error> errors;  // each would stop the cart from running on PICO-8
};

CheckReport check_cart(const cart::Cart& cart);

// These are the parts of check_cart() that are quick enough to repeat after every key.
std::vector<lang::Warning> find_warnings(const cart::Cart& cart, const lang::Tree& tree,
                                         const lang::SymbolIndex& index);
std::vector<Error> find_excesses(const cart::Cart& cart, int tokens);

// Returns the warnings and the sizes as text for a terminal.
std::string describe(const CheckReport& report);
std::string to_json(const CheckReport& report);

}  // namespace cantrip::devtools
