#pragma once

#include "script/vm.h"

namespace cantrip::script {

// Runs vm.thread until vm.stop is set.
void dispatch(Vm& vm);

}  // namespace cantrip::script
