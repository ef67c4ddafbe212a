#include "console/input/input_script.h"

#include <algorithm>

namespace cantrip::console {

Input held_part(Input input) {
  input.clear_events();
  return input;
}

Input InputScript::at(int64_t frame) const {
  const auto after = std::partition_point(changes.begin(), changes.end(),
                                          [frame](const Change& c) { return c.frame <= frame; });
  if (after == changes.begin()) return {};
  const Change& change = *std::prev(after);
  return change.frame == frame ? change.input : held_part(change.input);
}

void InputScript::record(int64_t frame, const Input& input) {
  while (!changes.empty() && changes.back().frame >= frame) changes.pop_back();
  if (changes.empty() || input != held_part(changes.back().input)) {
    changes.push_back({frame, input});
  }
}

}  // namespace cantrip::console
