#pragma once

#include "console/input/input.h"

namespace cantrip::console {

// Gathers the input of single steps into that of whole frames, which is what a script can repeat.
class FrameInput {
 public:
  void add_step(const Input& input);
  // Returns what is held now and all that has happened since the last call, brief presses included.
  // The mouse and keyboard are left out unless the cart reads them, so that a recording stays
  // short.
  Input take(bool with_devices);

 private:
  Input gathered_;
  Input latest_;
};

}  // namespace cantrip::console
