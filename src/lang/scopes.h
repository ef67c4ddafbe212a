#pragma once

#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lang/syntax.h"
#include "lang/token_reader.h"

namespace cantrip::lang {

// Scopes knows what each name means at the point that the parser has reached. It reports to the
// reader any code that breaks Lua 5.2's rules for locals and jumps.
class Scopes {
 public:
  explicit Scopes(TokenReader& reader) : reader_(reader) {}

  void open_function(const Function& function);
  void open_block(bool is_loop);
  // `end` is the offset at which the locals go out of scope.
  void close_function(int end);
  void close_block(int end);

  bool in_loop() const { return blocks_.back().in_loop; }
  const Function& function() const { return *functions_.back().node; }

  // Brings a local into scope after the token that was last taken.
  void declare(Local& local);
  void resolve(Name& name);
  void mark_assigned(const Local& local);

  void add_label(const Label& label);
  void add_goto(Goto& jump);
  // Labels that end a block are outside the scope of its locals, so any `goto` may reach them.
  void release_final_labels(const Block& block);

 private:
  static constexpr int none = -1;

  struct Visible {
    Local* local;
    int* innermost;  // the entry for its name in `innermost_`
    int shadowed;    // what that entry held before
  };
  // A label or a `goto`, with the number of locals that are in scope there.
  template <typename T>
  struct Placed {
    T* node;
    size_t visible_locals;
  };
  struct OpenBlock {
    size_t first_local;
    bool in_loop;
    std::map<std::string_view, Placed<const Label>> labels;
    std::vector<Placed<Goto>> gotos;
  };
  struct OpenFunction {
    const Function* node;
    size_t first_local;
    size_t first_block;
  };

  const Local* use(int index);
  void resolve_gotos();

  TokenReader& reader_;
  std::vector<Visible> visible_;                         // a stack of the locals in scope
  std::unordered_map<std::string_view, int> innermost_;  // for each name, an index into that stack
  const int* innermost_environment_ = &innermost_.try_emplace("_ENV", none).first->second;
  std::vector<OpenBlock> blocks_;
  std::vector<OpenFunction> functions_;
};

}  // namespace cantrip::lang
