#pragma once

#include "lua/value.h"

// This layer is written in terms of Lua's values, tables and threads, so it uses their names bare.
namespace cantrip::script {

using namespace lua;  // NOLINT(google-build-using-namespace)

}  // namespace cantrip::script
