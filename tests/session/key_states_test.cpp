#include "session/timeline/key_states.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "console/console.h"
#include "session/timeline/delta.h"

namespace cantrip::session {

namespace {

using Bytes = std::vector<uint8_t>;

Bytes noise(size_t size, uint32_t seed) {
  std::mt19937_64 random(seed);
  std::vector<uint64_t> words(size / 8 + 1);
  std::generate(words.begin(), words.end(), std::ref(random));
  const auto* bytes = reinterpret_cast<const uint8_t*>(words.data());
  return {bytes, bytes + size};
}

// A state that says which step it is of.
Bytes state_at(int step) {
  Bytes state(1000);
  std::memcpy(&state[500], &step, sizeof step);
  return state;
}

void play(KeyStates& states, int first_step, int last_step) {
  for (int step = first_step; step <= last_step; ++step) {
    if (states.advance()) states.record(step, state_at(step));
  }
}

}  // namespace

TEST_CASE("a delta gives back its target after any edits") {
  std::mt19937 random(1);
  for (uint32_t round = 0; round < 500; ++round) {
    const Bytes base = round % 5 == 0 ? Bytes(random() % 300) : noise(random() % 300, round);
    Bytes target = base;
    for (auto edits = random() % 4; edits > 0; --edits) {
      const size_t at = random() % (target.size() + 1);
      const size_t removed = random() % (std::min<size_t>(target.size() - at, 60) + 1);
      const Bytes added = noise(random() % 40, round + 1000);
      const auto place = target.begin() + static_cast<int>(at);
      target.insert(target.erase(place, place + static_cast<int>(removed)), added.begin(),
                    added.end());
    }
    REQUIRE(apply_delta(base, make_delta(base, target)) == target);
  }
}

TEST_CASE("a delta stays small when everything has moved") {
  const Bytes base = noise(100'000, 1);
  Bytes target = base;
  target.insert(target.begin() + 10, {1, 2, 3});
  target[70'000] ^= 1;
  CHECK(make_delta(base, target).size() < 100);
}

TEST_CASE("rewinding passes through the recorded states and stops at the first") {
  KeyStates states;
  CHECK(states.go_back(2) == nullptr);
  play(states, 1, 15);
  std::vector<Bytes> passed;
  for (int tick = 0; tick < 20; ++tick) {
    if (const Bytes* state = states.go_back(2)) passed.push_back(*state);
  }
  CHECK(passed == std::vector{state_at(13), state_at(9), state_at(5), state_at(1)});
  CHECK(states.reach() == 0);
}

TEST_CASE("play after rewinding replaces the future") {
  KeyStates states;
  play(states, 1, 9);
  REQUIRE(*states.go_back(4) == state_at(5));
  play(states, 106, 110);
  CHECK(*states.go_back(1) == state_at(109));
  CHECK(*states.go_back(4) == state_at(5));
}

TEST_CASE("any state can be looked at without losing the later ones") {
  KeyStates states;
  play(states, 1, 30);
  for (const auto& [position, key] : {std::pair{30, 29}, {12, 9}, {4, 1}, {21, 21}}) {
    CHECK(states.latest_at(position) == key);
    CHECK(states.state_at(key) == state_at(key));
  }
}

TEST_CASE("a minute fits in the limit even if every byte of a large state changes" *
          doctest::test_suite("slow")) {
  for (const size_t size : {size_t{300'000}, console::Console::max_state_size}) {
    CAPTURE(size);
    constexpr int minute = KeyStates::promised_seconds * console::steps_per_second;
    KeyStates states;
    int64_t shortest_reach = INT64_MAX;
    size_t most_memory = 0;
    for (int step = 0; step < 2 * minute; ++step) {
      if (states.advance()) states.record(step, noise(size, step));
      if (step >= minute) shortest_reach = std::min(shortest_reach, states.reach());
      most_memory = std::max(most_memory, states.memory());
    }
    CHECK(shortest_reach >= minute);
    CHECK(most_memory + 2 * size <= KeyStates::memory_limit);
  }
}

}  // namespace cantrip::session
