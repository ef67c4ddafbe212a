#pragma once

#include <memory>

#include "devtools/debug/detector.h"

// The detectors that find where a step in, over or out ends.
namespace cantrip::devtools::debug {

// Returns the detector for a move from where the cart now is. Going forwards its first hit is the
// place, and going backwards its last.
std::unique_ptr<Detector> make_stepper(const console::Inspector& inspector, Move move,
                                       Direction direction);

// A step backwards may first find the call that began the function, and has to go on from there.
// This returns the detector for that, or null if `found` will do. Nothing is found where an
// edit has restarted the cart.
std::unique_ptr<Detector> make_next_stepper(const console::Inspector& inspector, Move move,
                                            const std::optional<Upcoming>& found);

}  // namespace cantrip::devtools::debug
