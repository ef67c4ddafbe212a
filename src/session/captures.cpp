#include "session/captures.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "cart/png.h"
#include "console/console.h"
#include "session/format_text.h"
#include "session/gif_encoder.h"
#include "session/platform/paths.h"
#include "session/wav.h"

namespace cantrip::session {
namespace {

constexpr std::string_view number_mark = "%d";
constexpr int recent_steps = 8 * console::steps_per_second;
constexpr int longest_video_steps = 60 * console::steps_per_second;
// A GIF with more pixels than this is made at a smaller scale, which bounds the time that it takes.
constexpr int64_t max_video_pixels = 256 << 20;
constexpr size_t max_sound_bytes = 32 << 20;

}  // namespace

Captures::Captures(DataFolder& data, const std::string& cart, bool keep_recent)
    : data_(data),
      default_name_(cart::cart_stem(cart) + "_%d"),
      video_steps_kept_(keep_recent ? recent_steps : 0) {}

// `encode` is slow, so it is called only if there is somewhere to put the result.
template <typename Encode>
Result<std::string> Captures::save(const char* extension, Encode encode) {
  if (script_folder_ == nullptr && data_.in_memory()) {
    return Error{{}, format_text("captures are not kept, {}", no_data_folder)};
  }
  std::string name = next_name_.empty() ? default_name_ : next_name_;
  next_name_.clear();
  if (script_folder_ == nullptr) name.insert(0, "captures/");
  if (!name.ends_with(extension)) name += extension;
  if (name.find(number_mark) != std::string::npos) return save_numbered(name, encode());
  if (script_folder_ != nullptr) return script_folder_->write(name, encode());
  if (Status status = data_.write(name, encode()); !status) return status.error();
  return join_path(data_.path(), name);
}

Result<std::string> Captures::save_numbered(const std::string& pattern, std::string_view bytes) {
  if (std::exchange(numbered_name_, pattern) != pattern) next_number_ = 0;
  const size_t mark = pattern.find(number_mark);
  // A ".." could cancel the number, and then no name would ever be free.
  if (replace_all(pattern, "\\", "/").find("/../", mark) != std::string::npos) {
    return Error{{}, "the name is refused: '..' may not follow %d"};
  }
  for (;;) {
    const std::string name =
        concat(pattern.substr(0, mark), next_number_++, pattern.substr(mark + number_mark.size()));
    if (script_folder_ != nullptr) {
      if (!script_folder_->has(name)) return script_folder_->write(name, bytes);
      continue;
    }
    const Result<bool> written = data_.write_new(name, bytes);
    if (!written) return written.error();
    if (*written) return join_path(data_.path(), name);
  }
}

Result<std::string> Captures::save_screen(const Picture& picture, int scale) {
  scale = std::clamp(scale, 1, max_capture_scale);
  return save(".png", [&] { return cart::encode_png(cart::Image::from_picture(picture, scale)); });
}

void Captures::start_video(Timing timing) {
  timing_ = timing;
  video_.clear();
  video_steps_ = 0;
  video_steps_kept_ = longest_video_steps;
}

void Captures::add_picture(const Picture& picture, int steps) {
  video_.push_back({picture, steps});
  for (video_steps_ += steps; video_steps_ > video_steps_kept_; video_.pop_front()) {
    video_steps_ -= video_.front().steps;
  }
}

void Captures::add_flip(const Picture& picture) {
  if (timing_ == Timing::flips) add_picture(picture, console::steps_per_second / 30);
}

Result<std::string> Captures::save_video(int scale) {
  if (video_.empty()) return Error{{}, "there is no video to save; extcmd(\"rec\") starts one"};
  scale = std::clamp(scale, 1, max_capture_scale);
  const auto pixels = static_cast<int64_t>(video_.size() * sizeof(Picture));
  while (pixels * scale * scale > max_video_pixels) --scale;
  video_steps_ = 0;
  video_steps_kept_ = recent_steps;
  timing_ = Timing::real_time;
  return save(".gif", [scale, frames = std::exchange(video_, {})] {
    GifEncoder gif(scale);
    for (const VideoFrame& frame : frames) gif.add(frame.picture, frame.steps);
    return gif.finish();
  });
}

void Captures::start_sound() { sound_.emplace(); }

void Captures::add_samples(std::span<const int16_t> samples) {
  if (sound_ && sound_->size() < max_sound_bytes) *sound_ += wav_samples(samples);
}

Result<std::string> Captures::save_sound() {
  const std::optional<std::string> sound = std::exchange(sound_, std::nullopt);
  if (!sound) return Error{{}, "there is no sound to save; extcmd(\"audio_rec\") starts it"};
  return save(".wav", [&] { return wav_header(sound->size() / sizeof(int16_t)) + *sound; });
}

}  // namespace cantrip::session
