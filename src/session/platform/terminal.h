#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"

namespace cantrip::session {

// Returns `text` without malformed UTF-8, and without control characters but newline and tab.
std::string printable(std::string_view text);

// The standard streams, or what stands for them, and the user's Ctrl-C. Text from a cart must not
// reach a terminal by any other way, since this one removes its escape sequences.
class Terminal {
 public:
  virtual ~Terminal() = default;

  // Writes to standard output: byte for byte to a file or a pipe, and printable text to a screen.
  virtual void write_output(std::string_view bytes) = 0;
  // Fails if anything that was written so far has been lost.
  virtual Status flush_output() { return {}; }
  // Sends later output to standard error, because a file is being written to standard output.
  virtual void divert_output() {}

  // Each writes a line to standard error, after any output that was written before it.
  void report(std::string_view message) { write_error_line(printable(message)); }
  void report(const Error& error);
  void report_warning(Error warning);
  // Replaces the last line of progress on standard error, if a person is looking at that.
  virtual void show_progress(std::string_view /*text*/) {}

  // Reads standard input, and returns how many of `bytes` it has filled. Unless it may `wait`, it
  // takes only what is ready.
  virtual size_t read_input(std::span<uint8_t> /*bytes*/, bool /*wait*/) { return 0; }
  // Returns whether the last read that did not wait has met the end of the input.
  virtual bool has_input_ended() const { return true; }
  // Returns whether the user has asked the program to stop.
  virtual bool interrupted() const { return false; }

 private:
  virtual void write_error_line(std::string_view line) = 0;
};

}  // namespace cantrip::session
