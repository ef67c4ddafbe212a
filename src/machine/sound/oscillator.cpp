#include "machine/sound/oscillator.h"

#include <algorithm>

#include "machine/kernel.h"

namespace cantrip::machine {
namespace {

// Values are narrowed wherever they fit 16 bits, since a vector then holds twice as many.
constexpr int16_t narrow(int value) { return static_cast<int16_t>(value); }
constexpr uint16_t narrow_unsigned(uint32_t value) { return static_cast<uint16_t>(value); }

// Applies `scale` to the size of `value`, and so rounds toward zero.
template <typename Scale>
constexpr int16_t symmetric(int16_t value, Scale scale) {
  const int16_t sign = narrow(value >> 15);
  return narrow((scale(narrow_unsigned((value ^ sign) - sign)) ^ sign) - sign);
}

// Returns level * gain / 3072, in a form that vectorises.
constexpr int16_t amplify(int16_t level, uint16_t gain) {
  return symmetric(level, [gain](uint16_t size) {
    const uint32_t shifted = uint32_t{narrow_unsigned(size << 1)} * narrow_unsigned(gain << 4);
    const int bit_10 = narrow_unsigned(size * gain) >> 10 & 1;
    return narrow_unsigned(narrow_unsigned(shifted >> 16) << 1 | bit_10) / 3;
  });
}
static_assert(amplify(-18429, 3359) == -18429 * 3359 / 3072);

// One cycle of each shape spans x = 0 to 65535. Every truncation here shows in PICO-8's exports.

// This wave's peak is 49152 / divisor.
template <int divisor>
constexpr int16_t triangle(uint16_t x) {
  return symmetric(narrow(x < 32768 ? x - 16384 : 49152 - x),
                   [](uint16_t size) { return narrow_unsigned(3 * size) / divisor; });
}

// This wave rises until `peak`, and then falls.
template <unsigned peak>
constexpr int16_t ramp(uint16_t x) {
  const uint16_t rising = narrow_unsigned(24572U * x / peak);
  const uint16_t falling = narrow_unsigned(24572U * narrow_unsigned(65535 - x) / (65536 - peak));
  return narrow((x < peak ? rising : falling) - 12286);
}

constexpr int16_t saw(uint16_t x) { return narrow(x - 32768); }

constexpr int16_t square(uint16_t x, uint16_t edge, int16_t level) {
  return x < edge ? narrow(-level) : level;
}

constexpr int16_t organ(uint16_t x) {
  const int16_t from_peak = narrow((x & 0x7fff) - 16384);
  const int16_t height = narrow(16384 - std::max(from_peak, narrow(-from_peak)));
  return narrow((x < 32768 ? height : narrow_unsigned(2 * height) / 3) - 8192);
}

constexpr int buzzing_triangle(uint16_t x) { return triangle<4>(x) * 3 + ramp<57344>(x); }

// `half` runs at half the speed, so the second oscillator's wave has a period of two cycles.
constexpr int buzzing_saw(uint16_t x, int half) { return saw(x) / 4 + (half - 32768) / 4; }

int table_wave(const Sfx& table, uint16_t x) {
  const int from = table.table_sample(x >> 10);
  const int to = table.table_sample((x >> 10) + 1);
  return 128 * (from * 1024 + (to - from) * (x & 1023)) >> 10;
}

// The phases at one sample.
struct Phases {
  uint16_t main;
  uint16_t second;
  int half_second;
};

// No sample depends on the one before, so the compiler vectorises this for each `wave`.
template <typename Wave>
void sweep(const Oscillator& from, const Tone& tone, std::span<int16_t> out, Wave wave) {
  const int octaves_up = tone.second_an_octave_up ? 1 : 0;
  const uint16_t step = tone.step;
  const uint16_t gain = tone.gain;
  const uint16_t second_step = narrow_unsigned(tone.second_step << octaves_up);
  uint16_t main = from.phase;
  uint16_t second = narrow_unsigned(from.second_phase << octaves_up);
  uint32_t whole_second = from.second_phase;
  for (int16_t& sample : out) {
    const auto half_second = static_cast<int>((whole_second & 0x1ffff) << octaves_up >> 1);
    sample = amplify(narrow(wave(Phases{main, second, half_second})), gain);
    main += step;
    second += second_step;
    whole_second += tone.second_step;
  }
}

CANTRIP_ALSO_FOR_AVX2
void render_wave(const Ram& ram, const Oscillator& from, const Tone& tone, std::span<int16_t> out) {
  const auto play = [&](auto wave) { sweep(from, tone, out, wave); };
  const auto play_or_buzz = [&](auto plain, auto buzzing) {
    tone.buzz ? play(buzzing) : play(plain);
  };
  const auto play_square = [&](uint16_t edge) {
    play([edge](Phases at) { return square(at.main, edge, 6143) + square(at.second, edge, 3071); });
  };
  switch (tone.waveform) {
    case Waveform::triangle:
    case Waveform::phaser:
      return play_or_buzz([](Phases at) { return triangle<4>(at.main) + triangle<8>(at.second); },
                          [](Phases at) {
                            return buzzing_triangle(at.main) / 4 + buzzing_triangle(at.second) / 8;
                          });
    case Waveform::tilted_saw:
      return play_or_buzz(
          [](Phases at) { return ramp<57344>(at.main) + ramp<57344>(at.second) / 2; },
          [](Phases at) { return ramp<61440>(at.main) + ramp<61440>(at.second) / 2; });
    case Waveform::saw:
      return play_or_buzz([](Phases at) { return saw(at.main) / 4 + saw(at.second) / 8; },
                          [](Phases at) {
                            return buzzing_saw(at.main, at.main / 2) / 2 +
                                   buzzing_saw(at.second, at.half_second) / 4;
                          });
    case Waveform::square:
      return play_square(tone.buzz ? 0x9800 : 0x8000);
    case Waveform::pulse:
      return play_square(tone.buzz ? 0xc800 : 0xb000);
    case Waveform::organ:
      return play_or_buzz(
          [](Phases at) { return organ(at.main) + organ(at.second) / 2; },
          [](Phases at) { return organ(at.main) + square(at.second, 0x8000, 1535); });
    case Waveform::table:
      return play([table = Sfx(ram, tone.table)](Phases at) {
        return table_wave(table, at.main) + table_wave(table, at.second) / 2;
      });
    case Waveform::noise:
      return;
  }
}

}  // namespace

void Oscillator::render(const Ram& ram, const Tone& tone, NoiseSource& source,
                        std::span<int16_t> out) {
  const auto count = static_cast<uint32_t>(out.size());
  // PICO-8 ties the second phase to the first for noise too, although that has no second
  // oscillator.
  if (tone.second_step == tone.step) second_phase = phase;
  if (tone.waveform != Waveform::noise) {
    render_wave(ram, *this, tone, out);
    second_phase = (second_phase + count * tone.second_step) & 0x1ffff;
  } else if (tone.hold == 0) {
    noise.render_walk(tone, phase, source, out);
  } else {
    noise.render_held(tone, source, out);
    return;
  }
  phase = static_cast<uint16_t>(phase + count * tone.step);
}

}  // namespace cantrip::machine
