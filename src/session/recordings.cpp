#include "session/recordings.h"

#include <utility>

#include "session/wav.h"

namespace cantrip::session {

Status Recordings::open(FileSystem& fs, const RunOptions& options) {
  if (!options.gif.empty()) {
    auto file = fs.open_output(options.gif);
    if (!file) return file.error();
    gif_file_ = std::move(*file);
    gif_.emplace(options.scale);
  }
  if (!options.wav.empty()) {
    auto file = fs.open_output(options.wav);
    if (!file) return file.error();
    wav_file_ = std::move(*file);
    wav_file_->write(wav_header(UINT64_MAX));
  }
  return {};
}

void Recordings::after_step(const console::Console& console) {
  if (gif_) {
    ++steps_in_frame_;
    if (console.between_frames()) add_picture(console);
  }
  if (wav_file_) {
    wav_file_->write(wav_samples(console.samples()));
    sample_count_ += console.samples().size();
  }
}

void Recordings::add_picture(const console::Console& console) {
  gif_->add(console.picture(), std::exchange(steps_in_frame_, 0));
  gif_file_->write(gif_->take_bytes());
}

std::vector<Error> Recordings::failures() const {
  std::vector<Error> failures;
  for (const OutputFile* file : {gif_file_.get(), wav_file_.get()}) {
    if (file != nullptr && !file->status()) failures.push_back(file->status().error());
  }
  return failures;
}

std::vector<Status> Recordings::finish(const console::Console& console) {
  std::vector<Status> results;
  if (gif_) {
    if (steps_in_frame_ > 0) add_picture(console);
    gif_file_->write(gif_->finish());
    results.push_back(gif_file_->commit({}));
  }
  if (wav_file_) {
    wav_file_->rewrite_start(wav_header(sample_count_));
    results.push_back(wav_file_->commit({}));
  }
  return results;
}

}  // namespace cantrip::session
