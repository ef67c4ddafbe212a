#pragma once

#include "base/result.h"
#include "frontends/cli/description.h"
#include "session/run_options.h"

// The commands `run` and `profile` share these options.
namespace cantrip::cli {

inline constexpr Range frames_range{0, 1'000'000'000'000};
inline constexpr Option seed_option{"--seed N", "As if the cart began with srand(N)"};
inline constexpr Option input_option{"--input FILE", "Play back an input script"};
inline constexpr Option load_state_option{"--load-state FILE", "Start from a state"};
inline constexpr Option assets_option{"--assets CART",
                                      "Take the sprites, map and sound from another cart"};
inline constexpr Option param_option{"--param TEXT", "The value of stat(6)"};

// A flag that the command does not have counts as not given.
Result<session::RunOptions> run_options(const Arguments& arguments);

}  // namespace cantrip::cli
