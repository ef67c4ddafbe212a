#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "session/platform/terminal.h"

namespace cantrip::os {

// The standard streams of this process.
class NativeTerminal final : public session::Terminal {
 public:
  NativeTerminal();

  void write_output(std::string_view bytes) override;
  Status flush_output() override;
  void divert_output() override { is_diverted_ = true; }
  void show_progress(std::string_view text) override;
  size_t read_input(std::span<uint8_t> bytes, bool wait) override;
  bool has_input_ended() const override { return has_input_ended_; }
  bool interrupted() const override;

  // If nobody can have read standard error, this shows its last message in a window.
  void show_unseen_error() const;

 private:
  void write_error_line(std::string_view line) override;
  void note_output_failure();
  void flush_standard_output();

  const bool output_is_screen_;
  const bool errors_are_screen_;
  std::atomic<int> output_failure_ = 0;  // the error number with which standard output has failed
  std::atomic<bool> is_diverted_ = false;
  bool has_input_ended_ = false;
  size_t progress_width_ = 0;
  std::mutex unseen_error_mutex_;
  std::string unseen_error_;
};

}  // namespace cantrip::os
