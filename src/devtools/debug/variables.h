#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "console/inspector.h"
#include "devtools/debug/types.h"

namespace cantrip::devtools::debug {

// A variable or a field, as it is in the heap. It is good until code next runs.
struct Member {
  std::string name;  // P8SCII, as is the expression
  std::string expression;
  lua::Value value;
  lua::Value* slot = nullptr;  // null if it cannot be set
  lua::Value owner;            // the table or the closure that has it; nil for a local
  lua::Value key;              // in a table
};

// The lists of variables that the user has been shown. Loading a state moves every object, so a
// list knows its frame or its object only by number, and is read afresh each time.
class VariableLists {
 public:
  explicit VariableLists(console::Console& console) : inspector_(console) {}

  void clear() { lists_.clear(); }
  std::vector<Scope> scopes(FrameId frame);
  std::vector<Variable> variables(Reference list, size_t first, size_t most);
  Variable describe(const Member& member, FrameId frame);
  // Does the same for a value that will be gone when its state is undone, by copying its fields.
  // The results of one piece of code, `count` in all, share a limit on those.
  Variable describe_result(const Member& member, FrameId frame, int count = 1);

  // The name is UTF-8.
  Result<Member> find(Reference list, std::string_view name) const;
  // Returns the variable that a name means in a frame, which may be a global that is nil.
  Member find(FrameId frame, const std::string& name) const;
  FrameId frame_of(Reference list) const { return lists_[list - 1].frame; }

 private:
  enum class Kind { locals, upvalues, top_level, globals, object };
  struct List {
    Kind kind = Kind::object;
    FrameId frame;
    uint32_t serial = 0;
    std::string expression;
    std::vector<Variable> copy;  // for when the object is gone
  };

  Reference add(List list);
  bool has(Reference list) const { return list > 0 && list <= std::ssize(lists_); }
  std::vector<Member> members_of(const List& list) const;
  Variable copy(const Member& member, FrameId frame, int depth, int& room);

  console::Inspector inspector_;
  std::vector<List> lists_;
};

// Returns the member for a field of a table, whether or not the table has it.
Member field_member(lua::Value table, lua::Value key, const std::string& table_expression);

}  // namespace cantrip::devtools::debug
