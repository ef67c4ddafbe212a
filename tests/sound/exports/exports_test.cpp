// Compares the synthesiser with WAV files that PICO-8 exported.

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstring>
#include <fstream>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

#include "cart/cart_file.h"
#include "machine/sound/sound.h"

namespace cantrip::machine {
namespace {

using Samples = std::vector<int16_t>;
using Strings = std::vector<std::string>;

std::string read_shared(const std::string& name) {
  std::ifstream file(CANTRIP_SOURCE_DIR "/../shared/conformance/audio/" + name, std::ios::binary);
  REQUIRE(file.is_open());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

Strings split(const std::string& text, char separator) {
  Strings parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// A row of cases.tsv.
struct Export {
  std::string file;
  int ticks;
  int lead;  // samples before tick 0
  std::string phases;
  int max_error;
  std::vector<bool> skipped;  // by tick
  std::vector<bool> noisy;

  explicit Export(const Strings& row)
      : file(row.at(0)),
        ticks(std::stoi(row.at(1))),
        lead(row.at(2) == "-" ? 0 : std::stoi(row.at(2))),
        phases(row.at(3) == "-" ? "" : row.at(3)),
        max_error(row.at(4) == "-" ? 0 : std::stoi(row.at(4))),
        skipped(tick_set(row.at(5))),
        noisy(tick_set(row.at(6))) {}

  // From ranges such as "0,32-48".
  std::vector<bool> tick_set(const std::string& ranges) const {
    std::vector<bool> set(ticks, ranges == "all");
    if (ranges == "all" || ranges == "-") return set;
    for (const std::string& range : split(ranges, ',')) {
      const Strings ends = split(range, '-');
      for (int tick = std::stoi(ends.front()); tick <= std::stoi(ends.back()); ++tick) {
        set.at(tick) = true;
      }
    }
    return set;
  }

  Samples recorded() const {
    const std::string wav = read_shared(file);
    const size_t start = wav.find("data") + 8 + sizeof(int16_t) * lead;
    Samples samples((wav.size() - start) / sizeof(int16_t));
    std::memcpy(samples.data(), &wav[start], samples.size() * sizeof(int16_t));
    REQUIRE(samples.size() + lead == size_t{samples_per_tick} * ticks);
    return samples;
  }

  Samples synthesised() const {
    const std::string cart_name = split(file, '/').front() + "/cart.p8";
    const Result<cart::CartFile> cart = cart::decode_cart_file(cart_name, read_shared(cart_name));
    REQUIRE(cart);
    Ram ram;
    std::copy(cart->rom.begin(), cart->rom.end(), ram.bytes.begin());

    Sound sound;
    const bool is_song = file.find("/music") != std::string::npos;
    auto* voice = (is_song ? sound.song_voices : sound.foreground_voices).data();
    for (const std::string& pair : split(phases, ',')) {
      const Strings values = split(pair, '/');
      (voice++)->oscillator = {.phase = static_cast<uint16_t>(std::stoi(values.at(0))),
                               .second_phase = static_cast<uint32_t>(std::stoi(values.at(1)))};
    }
    const int number = std::stoi(file.substr(file.size() - std::strlen("00.wav")));
    if (is_song) {
      sound.music(ram, number);
    } else {
      sound.sfx(ram, number);
    }
    Samples samples(size_t{samples_per_tick} * ticks - lead);
    sound.render(ram, samples);
    return samples;
  }
};

std::vector<Export> all_exports() {
  const Strings lines = split(read_shared("cases.tsv"), '\n');
  std::vector<Export> exports;
  for (size_t i = 1; i < lines.size(); ++i) exports.emplace_back(split(lines[i], '\t'));
  REQUIRE(!exports.empty());
  return exports;
}

// Of the noisy ticks.
struct Power {
  double total = 0;
  std::array<double, 6> bands{};  // an octave each, from bin 2 of the Hann-windowed spectrum

  Power(const Samples& samples, const std::vector<bool>& noisy) {
    for (size_t tick = 0; tick < samples.size() / samples_per_tick; ++tick) {
      if (noisy[tick]) add(&samples[tick * samples_per_tick]);
    }
  }

  void add(const int16_t* tick) {
    constexpr double turn = 2 * std::numbers::pi;
    std::array<double, samples_per_tick> windowed{};
    for (int i = 0; i < samples_per_tick; ++i) {
      total += tick[i] * tick[i];
      windowed[i] = tick[i] * (1 - std::cos(turn * i / (samples_per_tick - 1)));
    }
    for (unsigned bin = 2; bin <= samples_per_tick / 2; ++bin) {
      const std::complex<double> rotation = std::polar(1.0, turn * bin / samples_per_tick);
      std::complex<double> sum;
      for (const double sample : windowed) sum = sum * rotation + sample;
      bands.at(std::bit_width(bin) - 2) += std::norm(sum);
    }
  }
};

double decibels_apart(double a, double b) { return std::abs(10 * std::log10(a / b)); }

TEST_CASE("every sample outside noise equals PICO-8's") {
  for (const Export& row : all_exports()) {
    INFO(row.file);
    const Samples theirs = row.recorded();
    const Samples ours = row.synthesised();
    int first_wrong_tick = -1;
    for (size_t i = 0; i < ours.size() && first_wrong_tick < 0; ++i) {
      const int tick = static_cast<int>(i / samples_per_tick);
      const bool wrong = std::abs(ours[i] - theirs[i]) > row.max_error;
      if (wrong && !row.skipped[tick]) first_wrong_tick = tick;
    }
    CHECK(first_wrong_tick == -1);
  }
}

TEST_CASE("noise has the level and spectrum of PICO-8's") {
  for (const Export& row : all_exports()) {
    if (std::count(row.noisy.begin(), row.noisy.end(), true) < 24) continue;
    INFO(row.file);
    const Power theirs(row.recorded(), row.noisy);
    const Power ours(row.synthesised(), row.noisy);
    CHECK(decibels_apart(ours.total, theirs.total) <= 3);
    for (size_t band = 0; band < ours.bands.size(); ++band) {
      CAPTURE(band);
      CHECK(decibels_apart(ours.bands[band], theirs.bands[band]) <= 5);
    }
  }
}

}  // namespace
}  // namespace cantrip::machine
