#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "script/module.h"

// Rebuilds the call stacks of a save state, and checks that running code could have left them so.
namespace cantrip::script {

struct SavedFrame {
  uint32_t position = 0;  // of the next instruction
  uint32_t extra_arguments = 0;

  template <class Io>
  void fields(Io& io) {
    io(position, extra_arguments);
  }
};

struct SavedFrames {
  Thread* thread;  // its stack, top, status and open upvalues are in place
  std::vector<SavedFrame> frames;
};

bool restore_frames(std::span<const SavedFrames> threads, bool is_interrupted);

// Links each thread among `roots` to the coroutines that it is in.
bool link_root_threads(std::span<const Value> roots);

}  // namespace cantrip::script
