// These tests find most when they run under the sanitizers.

#include <doctest/doctest.h>

#include <random>

#include "sound/studio.h"

namespace cantrip::machine {
namespace {

// Visits every number that fields() lists.
template <typename Visit>
struct EachNumber {
  Visit visit;

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (enter(fields), ...);
  }
  template <typename Field>
  void enter(Field& field) {
    if constexpr (std::is_scalar_v<Field>) {
      visit(field);
    } else if constexpr (requires { field.fields(*this); }) {
      field.fields(*this);
    } else {
      for (auto& element : field) enter(element);
    }
  }
};

template <typename Visit>
void for_each_number(Sound& sound, Visit visit) {
  EachNumber<Visit>{visit}(sound);
}

// Plays random data with random calls and pokes.
struct Improviser : Studio {
  std::mt19937 random;

  explicit Improviser(unsigned seed) : random(seed) {
    for (int address = addr::music; address < addr::rom_end; ++address) poke_at_random(address);
  }

  int below(int limit) { return static_cast<int>(random() % limit); }
  void poke_at_random(int address) { ram[address] = static_cast<uint8_t>(below(256)); }

  Samples improvise(int bars) {
    Samples samples;
    while (bars-- > 0) {
      if (below(2) == 0) sfx(below(70) - 3, below(8) - 3, below(40) - 4, below(8) - 4);
      if (below(8) == 0) music(below(70) - 3, below(200) - 50, below(32));
      if (below(8) == 0) sound.pcm.push(ram, addr::sfx, below(1000));
      if (below(8) == 0) poke_at_random(addr::sound_half_rate + below(4));
      ram[Sfx::address(below(sfx_count)) + Sfx::speed_offset] = static_cast<uint8_t>(below(4));
      const size_t count = below(1000);
      samples.resize(samples.size() + count);
      sound.render(ram, std::span(samples).last(count));
    }
    return samples;
  }
};

TEST_CASE("every state that play reaches is valid, and fields() lists all of it") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Improviser original(seed);
    original.improvise(30);
    REQUIRE(original.sound.valid());

    std::vector<int64_t> state;
    for_each_number(original.sound, [&](auto& n) { state.push_back(static_cast<int64_t>(n)); });
    Improviser copy = original;
    copy.sound = {};
    auto next = state.begin();
    for_each_number(copy.sound, [&]<typename T>(T& n) { n = static_cast<T>(*next++); });
    REQUIRE(copy.improvise(10) == original.improvise(10));
  }
}

TEST_CASE("a damaged state that valid() accepts plays on") {
  int accepted = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Improviser player(seed);
    player.improvise(5);
    for_each_number(player.sound, [&]<typename T>(T& n) {
      if (player.below(60) == 0) n = static_cast<T>(player.random());
    });
    if (!player.sound.valid()) continue;
    ++accepted;
    player.improvise(5);
    REQUIRE(player.sound.valid());
  }
  CHECK(accepted > 10);
  CHECK(accepted < 290);
}

}  // namespace
}  // namespace cantrip::machine
