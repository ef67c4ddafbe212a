#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "console/console.h"
#include "script/compiler.h"
#include "script/inspect.h"

namespace cantrip::console {

// Changes the code and data of a cart between steps, and keeps its state. It does what it is told:
// deciding what to change is for devtools/watch.
class CodePatcher {
 public:
  struct LoadedFunction {
    script::SharedProgram program;
    const script::Function* function;
  };

  // This maps each older function to the one that takes its place.
  using Successors = std::map<const script::Function*, const script::Function*>;
  // This says whether an upvalue of a successor, given by its index, is a local of the top level.
  using IsTopLocal = std::function<bool(const script::Function& function, size_t upvalue)>;

  explicit CodePatcher(Console& console) : system_(console.system()) {}

  // These two set what the next restart runs. The code that is running now goes on.
  void set_program(const script::SharedProgram& program);
  void set_cart(cart::Cart cart);
  // Changes the cart's ROM, and the bytes of RAM where the two differ, so that what the game has
  // done to the others stays.
  void set_rom(const cart::Rom& rom);

  // Makes sure that the top level has a local of each name. A new one is nil.
  void add_top_locals(const std::vector<std::string>& names);
  // These copy between a global and the top level's local of the same name, if it has one.
  void copy_global_to_local(std::string_view name);
  void copy_local_to_global(std::string_view name);

  // Makes each closure again with its successor, which belongs to `program`, and puts it wherever
  // the old one is held. The new closure shares the old one's variables by name, and takes any
  // others from the top level. If one is in neither place, the closure stays as it is.
  void renew_closures(const script::SharedProgram& program, const Successors& successors,
                      const IsTopLocal& is_top_local);

  // These return the function of each closure in the heap, and of each call in progress. Garbage
  // counts until it is collected.
  std::vector<LoadedFunction> functions_in_use() const;
  std::vector<LoadedFunction> running_functions() const;
  void collect_garbage();

 private:
  System& system_;
};

}  // namespace cantrip::console
