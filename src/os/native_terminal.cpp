#include "os/native_terminal.h"

#include <cerrno>
#include <cstdio>

#include "base/concat.h"
#include "os/native.h"
#include "os/stdio_file.h"
#include "os/system_failure.h"

namespace cantrip::os {
namespace {

// A reader that has stopped reading must not keep an interrupted run from ending.
void prepare_to_write() {
  if (native::interrupted()) native::abandon_stalled_output();
}

}  // namespace

NativeTerminal::NativeTerminal()
    : output_is_screen_(native::is_terminal(stdout)),
      errors_are_screen_(native::is_terminal(stderr)) {}

// A reader that closes the pipe early, as `head` does, counts as an interrupt and not a failure.
void NativeTerminal::note_output_failure() {
  const bool is_interrupt = (errno == EPIPE || errno == EINTR) && interrupted();
  if (!is_interrupt) output_failure_ = errno != 0 ? errno : EIO;
}

void NativeTerminal::flush_standard_output() {
  prepare_to_write();
  if (std::fflush(stdout) != 0) note_output_failure();
}

void NativeTerminal::write_output(std::string_view bytes) {
  if (is_diverted_) {
    write_all(stderr, session::printable(bytes));
    return;
  }
  prepare_to_write();
  if (!write_all(stdout, output_is_screen_ ? session::printable(bytes) : bytes)) {
    note_output_failure();
  }
}

Status NativeTerminal::flush_output() {
  flush_standard_output();
  if (output_failure_ == 0) return {};
  return system_failure("standard output", "write", output_failure_.load());
}

void NativeTerminal::write_error_line(std::string_view line) {
  flush_standard_output();
  write_all(stderr, concat(line, '\n'));
  if (!native::errors_are_unseen()) return;
  const std::lock_guard lock(unseen_error_mutex_);
  unseen_error_ = line;
}

void NativeTerminal::show_unseen_error() const {
  if (!unseen_error_.empty()) native::show_error_box(unseen_error_);
}

void NativeTerminal::show_progress(std::string_view text) {
  if (!errors_are_screen_) return;
  write_all(stderr, concat('\r', std::string(progress_width_, ' '), '\r', text));
  progress_width_ = text.size();
}

size_t NativeTerminal::read_input(std::span<uint8_t> bytes, bool wait) {
  if (wait) return read_unless_interrupted(stdin, bytes);
  const std::optional<size_t> count = native::read_ready_input(bytes);
  has_input_ended_ = !count;
  return count.value_or(0);
}

bool NativeTerminal::interrupted() const { return native::interrupted(); }

}  // namespace cantrip::os
