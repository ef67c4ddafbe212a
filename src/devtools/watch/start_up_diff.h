#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "devtools/watch/outline.h"
#include "devtools/watch/start_up_steps.h"

namespace cantrip::devtools {

// The diff says what has to be done for a running cart to be as if it had started with newer code.
struct StartUpDiff {
  // A statement to run now.
  struct Patch {
    std::string code;
    lang::Span span;  // the part of the new program that its functions come from
  };

  std::vector<Patch> patches;
  std::vector<Error> left_out;  // the changes that only a restart can bring
};

// Compares the start-up of two versions, step by step. A variable or a field is set again if the
// code of its value has changed. Any other statement is run only if it is new. Running a step again
// would lose what the game has done since, so a step that only depends on a change is reported
// instead.
StartUpDiff diff_start_up(const Outline& old, const Outline& fresh, const FunctionMatches& matches,
                          StartUpPhase phase);

}  // namespace cantrip::devtools
