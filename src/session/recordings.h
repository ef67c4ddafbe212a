#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "console/console.h"
#include "session/gif_encoder.h"
#include "session/platform/file_system.h"
#include "session/run_options.h"

namespace cantrip::session {

// Writes the files of --gif and --wav. They are written as the run goes, so that it can be of any
// length.
class Recordings {
 public:
  Status open(FileSystem& fs, const RunOptions& options);
  void after_step(const console::Console& console);
  // Returns the error of each file that has failed so far.
  std::vector<Error> failures() const;
  // Completes the files, and returns the status of each.
  std::vector<Status> finish(const console::Console& console);

 private:
  void add_picture(const console::Console& console);

  std::unique_ptr<OutputFile> gif_file_;
  std::optional<GifEncoder> gif_;
  int steps_in_frame_ = 0;
  std::unique_ptr<OutputFile> wav_file_;
  uint64_t sample_count_ = 0;
};

}  // namespace cantrip::session
