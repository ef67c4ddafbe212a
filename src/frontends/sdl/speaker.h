#pragma once

#include <optional>
#include <span>
#include <string>

#include "frontends/sdl/sdl_library.h"
#include "studio/sound/sound_queue.h"

namespace cantrip::sdl {

inline studio::Nanoseconds now() { return std::chrono::steady_clock::now().time_since_epoch(); }

// SDL's sound device. While there is none, samples are dropped, and one is opened as soon as it
// appears.
class Speaker {
 public:
  explicit Speaker(const Sdl& sdl);
  ~Speaker() { close(); }
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  // Queues the samples of the step that was due at `due`. `gain` is from 0 to 1.
  void play(std::span<const int16_t> samples, float gain, studio::Nanoseconds due);
  void handle(const SDL_AudioDeviceEvent& event);

  // Returns the queue's statistics as text.
  std::string report() const;

 private:
  void open();
  void close();

  const Sdl& sdl_;
  SDL_AudioDeviceID device_ = 0;
  // The device's thread shares the queue, under the device's lock.
  std::optional<studio::SoundQueue> queue_;
  std::optional<studio::Nanoseconds> retry_at_;  // once a device has been lost
};

}  // namespace cantrip::sdl
