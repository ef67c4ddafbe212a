#include "machine/sound/pcm.h"

#include <algorithm>

namespace cantrip::machine {
namespace {

constexpr int samples_per_byte = 4;

}  // namespace

int Pcm::push(const Ram& ram, int address, int length) {
  const int count = std::clamp(length, 0, capacity - queued);
  for (int i = 0; i < count; ++i) bytes[(front + queued++) % capacity] = ram.peek(address + i);
  return count;
}

void Pcm::mix_into(const Ram& ram, TickSamples& samples) {
  if (queued == 0 && level == 0) return;
  const bool filtered = !ram.has(Feature::unfiltered_pcm);
  for (int16_t& sample : samples) {
    const int input = queued > 0 ? (bytes[front] - 128) * 256 : 0;
    level = static_cast<int16_t>(filtered ? (input + 3 * level) / 4 : input);
    sample = static_cast<int16_t>(std::clamp<int>(sample + level, INT16_MIN, INT16_MAX));
    if (queued > 0 && ++repeats >= samples_per_byte) {
      repeats = 0;
      front = static_cast<uint16_t>((front + 1) % capacity);
      --queued;
    }
  }
}

}  // namespace cantrip::machine
