// The files of page/shared are the other side of each export. Times are the page's, in
// milliseconds.

#include "frontends/web/shared/devices.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "console/console.h"
#include "frontends/web/shared/exports.h"
#include "machine/display.h"
#include "machine/sound/tone.h"
#include "studio/pacer.h"
#include "studio/sound/resampler.h"

IMPORTED(now) double page_now();

namespace cantrip::web {
namespace {

std::optional<studio::Pacer> pacer;
double last_refresh = 0;
std::array<uint32_t, std::tuple_size_v<Picture>> canvas_pixels;

// A page schedules its sound on the device's own clock, so it needs no queue but these samples,
// which were made since it last asked.
std::vector<int16_t> unplayed;
uint64_t play_position = 0;  // in `unplayed`, with 32 bits of fraction

void add_sound(std::span<const int16_t> samples) {
  constexpr size_t most_unplayed = machine::sample_rate;
  if (unplayed.size() > most_unplayed) unplayed.clear();
  unplayed.insert(unplayed.end(), samples.begin(), samples.end());
}

studio::Nanoseconds from_page_time(double milliseconds) {
  return std::chrono::duration_cast<studio::Nanoseconds>(
      std::chrono::duration<double, std::milli>(milliseconds));
}

}  // namespace

EXPORTED(press_key)
void web_press_key(int code, int lettered_code, bool ctrl, bool alt, bool repeat) {
  controls().press_key({{code, ctrl, alt}, lettered_code, repeat});
}

EXPORTED(release_key) void web_release_key(int code) { controls().release_key(code); }

EXPORTED(release_all) void web_release_all() { controls().ignore_held(); }

EXPORTED(type_text) void web_type_text(char* text, size_t size) {
  controls().type(receive(text, size));
}

EXPORTED(move_pointer) void web_move_pointer(int x, int y, int dx, int dy) {
  controls().move_pointer(x, y, dx, dy);
  controls().move_pointer_in_window({x, y});
}

EXPORTED(set_mouse_button) void web_set_mouse_button(uint8_t mask, bool down) {
  controls().set_mouse_button(mask, down);
}

EXPORTED(turn_wheel) void web_turn_wheel(int notches) { controls().turn_wheel(notches); }

EXPORTED(set_controller_button) void web_set_controller_button(int player, int button, bool down) {
  controls().set_controller_button(player, button, down);
}

EXPORTED(set_controller_axis) void web_set_controller_axis(int player, int axis, int position) {
  controls().set_controller_axis(player, axis, position);
}

EXPORTED(unplug_controller) void web_unplug_controller(int player) {
  controls().unplug_controller(player);
}

// Takes the steps that are due, and returns how many. On a device that is too slow the game slows
// down, but the page stays alive.
EXPORTED(take_steps) int web_take_steps(double time) {
  constexpr double longest_stepping = 50;
  constexpr double step_length = 1000.0 / console::steps_per_second;
  // The times of refreshes wobble. On a display near 60 Hz, leaning towards one step for each keeps
  // it from showing none and then two.
  const double interval = time - std::exchange(last_refresh, time);
  const double lean = std::abs(interval - step_length) < step_length / 2 ? step_length / 4 : 0;
  if (!pacer) pacer.emplace(from_page_time(time - step_length / 2));
  const double deadline = page_now() + longest_stepping;
  int steps = 0;
  while (pacer->next_due() <= from_page_time(steps == 0 ? time + lean : time - lean)) {
    pacer->take_step(from_page_time(time));
    add_sound(step());
    ++steps;
    if (page_now() > deadline) break;
  }
  return steps;
}

// The next steps are timed afresh, as after the page has been hidden.
EXPORTED(stop_clock) void web_stop_clock() { pacer.reset(); }

EXPORTED(pixels) const uint32_t* web_pixels() {
  machine::to_xbgr8888(picture(), canvas_pixels);
  return canvas_pixels.data();
}

EXPORTED(gain) float web_gain() { return gain(); }

// Answers with the sound since the last call, as floats from -1 to 1 at `rate` a second.
EXPORTED(take_sound) const char* web_take_sound(double rate) {
  constexpr size_t taps = studio::Resampler::taps;
  static const studio::Resampler resampler;
  const auto stride = static_cast<uint64_t>(std::ldexp(machine::sample_rate / rate, 32));
  std::vector<float> levels;
  for (; (play_position >> 32) + taps <= unplayed.size(); play_position += stride) {
    const auto around = std::span(unplayed).subspan(play_position >> 32).first<taps>();
    levels.push_back(resampler.level(around, static_cast<uint32_t>(play_position)) / 32768);
  }
  unplayed.erase(unplayed.begin(), unplayed.begin() + static_cast<int>(play_position >> 32));
  play_position &= UINT32_MAX;
  return answer({reinterpret_cast<const char*>(levels.data()), levels.size() * sizeof(float)});
}

}  // namespace cantrip::web
