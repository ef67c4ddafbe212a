#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "console/input/input.h"

namespace cantrip::devtools {

// A move is one input, held for some frames. Typing and the wheel happen only in its first frame.
struct Move {
  console::Input input;
  int frames = 1;

  bool operator==(const Move&) const = default;
};
using Moves = std::vector<Move>;

// Generates random moves. Uniform random input gets nowhere in most games, so this player follows a
// strategy for a while and then picks another: head right and jump, tap through menus, mash
// buttons, or wait.
class RandomPlayer {
 public:
  explicit RandomPlayer(uint32_t seed) : random_(seed) {}

  // `with_devices` adds the mouse and keyboard.
  Move next(bool with_devices);

 private:
  struct Strategy {
    int moves_left = 0;
    int longest_move = 1;  // in frames
    uint8_t held = 0;      // throughout
    uint8_t allowed = 0;
    bool taps = false;  // one button at a time, with a gap after each
    int players = 1;
  };

  int below(int limit);
  bool one_in(int chances) { return below(chances) == 0; }
  Strategy new_strategy();
  uint8_t buttons();
  void use_devices(console::Input& input);

  // Unlike the distributions, this engine gives the same numbers on every platform.
  std::mt19937 random_;
  Strategy strategy_;
  console::Input last_;
};

}  // namespace cantrip::devtools
