#pragma once

#include <memory>

#include "base/result.h"
#include "script/bytecode.h"

namespace cantrip::script {

// A program never changes, so any number of consoles and threads can share one.
using SharedProgram = std::shared_ptr<const Program>;

Result<SharedProgram> compile(Source source, CompileOptions options = {});

}  // namespace cantrip::script
