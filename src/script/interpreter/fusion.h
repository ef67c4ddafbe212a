#pragma once

#include <span>

#include "script/interpreter/fast_code.h"

// Superinstructions. Fusing changes only the kind of a pair's first Op, so a jump to the second
// still finds it whole.
namespace cantrip::script {

void fuse(std::span<Op> code);
void unfuse(std::span<Op> code);

}  // namespace cantrip::script
