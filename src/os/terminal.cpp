#include "os/terminal.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>

#include "base/text.h"
#include "os/platform.h"
#include "os/system_failure.h"

namespace cantrip {
namespace {

bool is_control(std::span<const uint8_t> character) {
  if (character[0] == '\n' || character[0] == '\t') return false;
  return character[0] < ' ' || character[0] == 0x7f ||
         (character[0] == 0xc2 && character[1] < 0xa0);
}

bool write_stream(std::FILE* stream, std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

// The error number with which standard output has failed, or 0.
std::atomic<int> output_failure = 0;
std::atomic<bool> output_is_diverted = false;

// A reader that has had enough, as `head` has, counts as an interrupt and not as a failure.
void note_output_failure() {
  const bool is_interrupt = (errno == EPIPE || errno == EINTR) && platform::interrupted();
  if (!is_interrupt) output_failure = errno != 0 ? errno : EIO;
}

// A reader that has stopped reading must not keep an interrupted run from ending.
void prepare_to_write() {
  if (platform::interrupted()) platform::abandon_stalled_output();
}

void flush_standard_output() {
  prepare_to_write();
  if (std::fflush(stdout) != 0) note_output_failure();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, utf8_length(text));
    if (!character.empty() && !is_control(as_bytes(character))) kept += character;
    text.remove_prefix(std::max<size_t>(character.size(), 1));
  }
  return kept;
}

void divert_output() { output_is_diverted = true; }

void write_output(std::string_view bytes) {
  if (output_is_diverted) {
    write_stream(stderr, printable(bytes));
    return;
  }
  static const bool to_terminal = platform::is_terminal(stdout);
  prepare_to_write();
  if (!write_stream(stdout, to_terminal ? printable(bytes) : bytes)) note_output_failure();
}

Status flush_output() {
  flush_standard_output();
  if (output_failure == 0) return {};
  return system_failure("standard output", "write", output_failure.load());
}

void report(std::string_view message) {
  flush_standard_output();
  write_stream(stderr, printable(message) + "\n");
}

void report(const Error& error) {
  report(error.place.file.empty() ? "cantrip: " + error.describe() : error.describe());
}

void report_warning(Error warning) {
  warning.message.insert(0, "warning: ");
  report(warning);
}

}  // namespace cantrip
