#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lang/minify/printer.h"

namespace cantrip::lang::minifier {

// Ways to choose names. Which compresses best depends on the cart.
struct Naming {
  int local_weight = 1;        // how much more a use of a local counts, when letters are handed out
  int repeat_passes = 0;       // how often locals are renamed to make stretches of code repeat
  int letter_cost = 2;         // what a rarer letter must gain in repeats
  bool uses_capitals = false;  // as names of one letter
  uint32_t variation = 0;      // any other value swaps some letters at random
};

// Returns a name for each variable, by Variable::number.
std::vector<std::string> choose_names(const Program& program, const Listing& listing,
                                      const Naming& naming);

}  // namespace cantrip::lang::minifier
