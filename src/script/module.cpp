#include "script/module.h"

#include <utility>

#include "script/interpreter/fusion.h"
#include "script/observer.h"

namespace cantrip::script {

Module::Module(Heap& heap, SharedProgram source) : program(std::move(source)) {
  // The constants are not billed here, since program_size() counts code as a whole.
  const Meter before = heap.meter;
  for (const std::string& text : program->strings) strings.push_back(heap.string(text));
  heap.meter = before;

  routines.reserve(program->functions.size());
  for (const Function& function : program->functions) {
    routines.push_back({.code = derive_fast_code(function, strings),
                        .parameter_count = function.parameter_count,
                        .frame_size = function.frame_size,
                        .is_vararg = function.is_vararg,
                        .function = &function,
                        .module = this});
    fuse(routines.back().code);
  }
}

// Frames point into the code, so it is changed where it is. Fusing comes last, so that no pair
// takes in an Op that is watched.
void Module::set_observer(const Observer* observer) {
  for (Routine& routine : routines) {
    unfuse(routine.code);
    for (size_t position = 0; position < routine.observed_kinds.size(); ++position) {
      routine.code[position].kind = routine.observed_kinds[position];
    }
    routine.observed_kinds.clear();
    for (int position = 0; observer != nullptr && position < std::ssize(routine.code); ++position) {
      OpKind& kind = routine.code[position].kind;
      routine.observed_kinds.push_back(kind);
      if (observer->watches(*program, *routine.function, position)) kind = OpKind::observe;
    }
    fuse(routine.code);
  }
}

}  // namespace cantrip::script
