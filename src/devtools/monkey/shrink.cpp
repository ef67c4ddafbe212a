#include "devtools/monkey/shrink.h"

#include <algorithm>
#include <span>

#include "console/input/input_script.h"

namespace cantrip::devtools {
namespace {

using Simplification = std::function<void(console::Input&)>;

// Returns the ways to leave something out of the input, starting with those that remove the most.
std::vector<Simplification> simplifications() {
  std::vector<Simplification> all = {
      [](console::Input& input) { input = {}; },
      [](console::Input& input) { input = {input.buttons}; },
      [](console::Input& input) { input.buttons = {input.buttons[0]}; },
      [](console::Input& input) { input.keys.reset(); },
      [](console::Input& input) { input.typed.clear(); },
      [](console::Input& input) { input.wheel = 0; },
      [](console::Input& input) { input.mouse_buttons = 0; },
  };
  for (int player = 0; player < console::player_count; ++player) {
    for (int button = 0; button <= static_cast<int>(console::Button::pause); ++button) {
      const auto others = static_cast<uint8_t>(~console::bit(static_cast<console::Button>(button)));
      all.emplace_back(
          [player, others](console::Input& input) { input.buttons[player] &= others; });
    }
  }
  return all;
}

Moves with_repeats_merged(const Moves& moves) {
  Moves fewer;
  for (const Move& move : moves) {
    if (!fewer.empty() && move.input == console::held_part(fewer.back().input)) {
      fewer.back().frames += move.frames;
    } else if (move.frames > 0) {
      fewer.push_back(move);
    }
  }
  return fewer;
}

// Delta debugging: each kind of change is tried on all the moves, then on halves, quarters and so
// on, and is kept wherever the fault survives it.
class Shrinker {
 public:
  Shrinker(Moves moves, const Reproduces& reproduces, const std::function<bool()>& should_stop)
      : best_(std::move(moves)), reproduces_(reproduces), should_stop_(should_stop) {}

  Moves run() {
    const std::vector<Simplification> ways = simplifications();
    for (Moves before; best_ != before && !should_stop_();) {
      before = best_;
      for (const Simplification& simplify : ways) {
        attempt(0, best_.size(), [&](Move& move) { simplify(move.input); });
      }
      attempt_everywhere([](Move& move) { move.frames = 0; });
      for (const Simplification& simplify : ways) {
        attempt_everywhere([&](Move& move) { simplify(move.input); });
      }
      for (size_t index = 0; index < best_.size(); ++index) {
        shorten(index);
        if (index + 1 < best_.size()) extend_over_next(index);
      }
    }
    return best_;
  }

 private:
  using Mutation = std::function<void(Move&)>;

  bool attempt(size_t first, size_t count, const Mutation& mutate) {
    if (first >= best_.size() || should_stop_()) return false;
    Moves trial = best_;
    for (Move& move : std::span(trial).subspan(first, std::min(count, trial.size() - first))) {
      mutate(move);
    }
    trial = with_repeats_merged(trial);
    if (trial == best_ || !reproduces_(trial)) return false;
    best_ = std::move(trial);
    return true;
  }

  void attempt_everywhere(const Mutation& mutate) {
    for (size_t count = best_.size(); count > 0; count /= 2) {
      for (size_t first = 0; first < best_.size();) {
        if (!attempt(first, count, mutate)) first += count;
      }
    }
  }

  void shorten(size_t index) {
    for (int cut = best_[index].frames / 2; cut > 0; cut /= 2) {
      while (index < best_.size() && best_[index].frames > cut) {
        if (!attempt(index, 1, [cut](Move& move) { move.frames -= cut; })) break;
      }
    }
  }

  // Holds a move's input through the next move too, which turns a walk with pauses into one that
  // has none.
  void extend_over_next(size_t index) {
    const console::Input held = console::held_part(best_[index].input);
    attempt(index + 1, 1, [&held](Move& move) { move.input = held; });
  }

  Moves best_;
  const Reproduces& reproduces_;
  const std::function<bool()>& should_stop_;
};

}  // namespace

Moves shrink(const Moves& moves, const Reproduces& reproduces,
             const std::function<bool()>& should_stop) {
  return Shrinker(with_repeats_merged(moves), reproduces, should_stop).run();
}

}  // namespace cantrip::devtools
