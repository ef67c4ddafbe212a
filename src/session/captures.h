#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>

#include "base/picture.h"
#include "base/result.h"
#include "session/data_folder.h"
#include "session/script_folder.h"

namespace cantrip::session {

inline constexpr int max_capture_scale = 16;

// Saves the screenshots, GIFs and sound that a cart or a hotkey asks for, in the data folder's
// captures/. Each save_...() returns the path of its file.
class Captures {
 public:
  // With `keep_recent`, the last seconds can be saved as a GIF though nobody started one.
  Captures(DataFolder& data, const std::string& cart, bool keep_recent);

  // Puts the files beside the cart instead. `folder` must outlive this.
  void keep_in(ScriptFolder& folder) { script_folder_ = &folder; }

  // Names the next capture. "%d" becomes the first free number.
  void set_name(std::string pattern) { next_name_ = std::move(pattern); }

  Result<std::string> save_screen(const Picture& picture, int scale);
  enum class Timing {
    real_time,  // a picture for each frame, whether or not the cart has drawn a new one
    flips,      // a picture for each flip, at 30 a second
  };
  // Starts the next GIF here, and lets it last up to a minute. Later GIFs hold only the last few
  // seconds again.
  void start_video(Timing timing = Timing::real_time);
  Result<std::string> save_video(int scale);
  void start_sound();
  Result<std::string> save_sound();

  bool wants_pictures() const { return video_steps_kept_ > 0 && timing_ == Timing::real_time; }
  // `steps` is how long the picture shows.
  void add_picture(const Picture& picture, int steps);
  void add_flip(const Picture& picture);
  bool wants_samples() const { return sound_.has_value(); }
  void add_samples(std::span<const int16_t> samples);

 private:
  struct VideoFrame {
    Picture picture;
    int steps;
  };

  template <typename Encode>
  Result<std::string> save(const char* extension, Encode encode);
  Result<std::string> save_numbered(const std::string& pattern, std::string_view bytes);

  DataFolder& data_;
  ScriptFolder* script_folder_ = nullptr;
  std::string default_name_;
  std::string next_name_;
  // The search for a free number goes on from where it ended for this name.
  std::string numbered_name_;
  int next_number_ = 0;
  std::deque<VideoFrame> video_;
  int video_steps_ = 0;
  int video_steps_kept_;
  Timing timing_ = Timing::real_time;
  std::optional<std::string> sound_;
};

}  // namespace cantrip::session
