#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

// Standard output and standard error. Text from a cart must not reach a terminal by another way.
namespace cantrip {

// Without control characters other than newline and tab, and without malformed UTF-8.
std::string printable(std::string_view text);

// Byte for byte to a file or a pipe; only what is printable to a terminal.
void write_output(std::string_view bytes);
// Sends what write_output() gets to standard error from now on, as a file has standard output.
void divert_output();
// Fails if anything written so far has been lost.
Status flush_output();

// A line on standard error, after any output that was written before it.
void report(std::string_view message);
void report(const Error& error);
void report_warning(Error warning);

}  // namespace cantrip
