#pragma once

#include "lang/minify/program.h"

namespace cantrip::lang::minifier {

// Returns how many tokens negate() would add. It is -1 for `not a`, and 0 for `a==b`.
int negation_cost(const Program& program, const Term& condition);

// Turns a condition into its opposite. Only its truth is kept, so `not a` becomes `a`.
void negate(Program& program, Term& condition);

}  // namespace cantrip::lang::minifier
