#pragma once

#include "base/result.h"
#include "script/vm.h"

namespace cantrip::script {

// Words vm.failure for the cart's writer, with the place, the line of code and the callers.
Error describe_failure(const Vm& vm);

}  // namespace cantrip::script
