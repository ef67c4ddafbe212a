#pragma once

#include <cstdint>
#include <span>
#include <string>

// A WAV file of the console's sound is a header, then the samples.
namespace cantrip::session {

// A count too large for the format gives the header of a stream of unknown length.
std::string wav_header(uint64_t sample_count);
std::string wav_samples(std::span<const int16_t> samples);

}  // namespace cantrip::session
