#pragma once

#include <string>

#include "base/result.h"
#include "devtools/testing/test_options.h"
#include "session/session.h"

namespace cantrip::devtools {

// Runs one test of a *_test.lua file, and returns a session that stands where the test ended, with
// the frames that it played as its past. Attach a Debugger to it. If the test failed, the console
// has failed with its error, and has the frames of the test or of the cart at that point. An empty
// `name` means the first test that fails. `window` is as for Session::open(), and saves stay in
// memory.
Result<session::Session> open_test(const session::Platform& platform, console::Host& window,
                                   const std::string& path, const std::string& name,
                                   const TestOptions& options = {});

}  // namespace cantrip::devtools
