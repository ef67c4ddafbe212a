#pragma once

#include <functional>
#include <vector>

#include "script/vm.h"

// Changing the code of a running cart.
namespace cantrip::script {

// Returns every closure in the heap, with dead ones too until the next collection.
std::vector<Closure*> all_closures(const Vm& vm);
// Returns the closures that a frame of any thread is running.
std::vector<Closure*> running_closures(const Vm& vm);

// Asks `successor` about each closure, and puts any that it gives wherever the old one is held,
// even as a key. Frames alone keep the old one, since they find their code through it.
void replace_closures(Vm& vm, const std::function<Closure*(Closure*)>& successor);

}  // namespace cantrip::script
