#include "frontends/sdl/speaker.h"

#include "session/format_text.h"

namespace cantrip::sdl {
namespace {

using namespace std::chrono_literals;

constexpr int wanted_rate = 48000;
constexpr int buffers_per_second = 100;
// A sound server that restarts does not announce itself.
constexpr studio::Nanoseconds retry_interval = 2s;

void SDLCALL fill(void* queue, Uint8* bytes, int size) {
  const std::span buffer(reinterpret_cast<int16_t*>(bytes), size / sizeof(int16_t));
  (*static_cast<std::optional<studio::SoundQueue>*>(queue))->pull(buffer, now());
}

}  // namespace

Speaker::Speaker(const Sdl& sdl) : sdl_(sdl) {
  if (sdl_.InitSubSystem(SDL_INIT_AUDIO) == 0) open();
}

void Speaker::open() {
  const SDL_AudioSpec wanted{.freq = wanted_rate,
                             .format = AUDIO_S16SYS,
                             .channels = 1,
                             .samples = wanted_rate / buffers_per_second,
                             .callback = fill,
                             .userdata = &queue_};
  SDL_AudioSpec given{};
  device_ = sdl_.OpenAudioDevice(nullptr, 0, &wanted, &given, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
  if (device_ == 0) return;
  retry_at_.reset();
  queue_.emplace(given.freq);
  sdl_.PauseAudioDevice(device_, 0);
}

void Speaker::close() {
  if (device_ != 0) sdl_.CloseAudioDevice(device_);
  device_ = 0;
}

void Speaker::play(std::span<const int16_t> samples, float gain, studio::Nanoseconds due) {
  if (retry_at_ && due >= *retry_at_) {
    retry_at_ = due + retry_interval;
    open();
  }
  if (device_ == 0 || samples.empty()) return;
  sdl_.LockAudioDevice(device_);
  queue_->set_gain(gain);
  queue_->push(samples, due);
  sdl_.UnlockAudioDevice(device_);
}

void Speaker::handle(const SDL_AudioDeviceEvent& event) {
  if (event.iscapture != 0) return;
  if (event.type == SDL_AUDIODEVICEADDED && device_ == 0) open();
  if (event.type == SDL_AUDIODEVICEREMOVED && event.which == device_) {
    close();
    retry_at_ = now() + retry_interval / 4;
  }
}

std::string Speaker::report() const {
  if (device_ == 0) return "no sound device";
  sdl_.LockAudioDevice(device_);
  const studio::SoundQueue::Statistics statistics = queue_->statistics();
  const studio::Nanoseconds queued = queue_->queued();
  sdl_.UnlockAudioDevice(device_);
  return session::format_text("{} ms queued, {} ms at most, {} gaps, {} cuts", queued / 1ms,
                              statistics.peak / 1ms, statistics.gaps, statistics.cuts);
}

}  // namespace cantrip::sdl
