#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "devtools/debug/types.h"

namespace cantrip::studio {

namespace debug = devtools::debug;

// What a writer has asked the debugger to look out for in one cart. It outlasts restarts.
struct DebugSetup {
  // Returns null if the line has none.
  const debug::Breakpoint* breakpoint_at(const std::string& file, int line) const;
  void set_breakpoint(const std::string& file, const debug::Breakpoint& breakpoint);
  // Returns whether there was one.
  bool remove_breakpoint(const std::string& file, int line);
  // Keeps a file's breakpoints on their lines through an edit. `first_line` is the number of the
  // first line of each text.
  struct Text {
    std::string text;
    int first_line = 1;

    bool operator==(const Text&) const = default;
  };
  void follow_edit(const std::string& file, const Text& before, const Text& after);
  // Moves the breakpoints of a file into a copy, which has its code and perhaps more.
  void follow_copy(const std::string& file, const Text& before, const std::string& copy,
                   const Text& after);

  // Returns whether a cart can play without the debugger, as nothing but an error would stop it.
  bool is_idle() const;

  std::map<std::string, std::vector<debug::Breakpoint>> breakpoints;  // by real path, in order
  std::vector<std::string> watches;
  debug::Filters filters;
  debug::Copies copies;
};

// These convert a trigger from and to text such as "if x>3 hits 5 log x is {x}".
std::string describe_trigger(const debug::Trigger& trigger);
std::optional<debug::Trigger> parse_trigger(std::string_view text);

}  // namespace cantrip::studio
