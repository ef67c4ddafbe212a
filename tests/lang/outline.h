#pragma once

#include <string>

#include "lang/syntax.h"

// The tree of `code` with every grouping made plain, or the error's line and message.
std::string outline(const std::string& code);
// The tree that the parser recovers from broken code, and then the number of errors.
std::string recovered_outline(const std::string& code);
