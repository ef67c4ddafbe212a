#include "session/wav.h"

#include <algorithm>

#include "base/concat.h"
#include "machine/sound/tone.h"

namespace cantrip::session {
namespace {

constexpr int sample_size = 2;

std::string little_endian(uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  return bytes;
}

}  // namespace

std::string wav_header(uint64_t sample_count) {
  constexpr int pcm = 1;
  constexpr int channels = 1;
  const std::string format = concat(
      little_endian(pcm, 2), little_endian(channels, 2), little_endian(machine::sample_rate, 4),
      little_endian(uint64_t{machine::sample_rate} * sample_size, 4), little_endian(sample_size, 2),
      little_endian(uint64_t{8} * sample_size, 2));
  const uint64_t data_size = std::min<uint64_t>(sample_count, INT32_MAX - 32) * sample_size;
  const std::string chunks = concat("WAVEfmt ", little_endian(format.size(), 4), format, "data",
                                    little_endian(data_size, 4));
  return concat("RIFF", little_endian(chunks.size() + data_size, 4), chunks);
}

std::string wav_samples(std::span<const int16_t> samples) {
  std::string bytes(samples.size() * sample_size, '\0');
  for (size_t i = 0; i < samples.size(); ++i) {
    bytes[sample_size * i] = static_cast<char>(samples[i]);
    bytes[sample_size * i + 1] = static_cast<char>(samples[i] >> 8);
  }
  return bytes;
}

}  // namespace cantrip::session
