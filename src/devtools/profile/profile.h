#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/result.h"

namespace cantrip::devtools {

// Where a run's virtual cycles went. Text is UTF-8.
struct Profile {
  // A function of the cart's, or of the API, which has no place.
  struct Symbol {
    std::string name;
    Place place;
    int64_t calls = 0;
  };

  // A node of the call tree: a function as reached by one chain of calls. The first node is the
  // root, and each comes after its caller.
  struct Node {
    int function = 0;
    int caller = 0;
    int64_t own_cycles = 0;
    std::map<int, int> callees;  // by function
  };

  // A line of source. Its cycles include those of the API calls that it makes.
  struct Line {
    Place place;
    std::string code;
    int64_t cycles = 0;
  };

  // A pass of the main loop lasts from one flip to the next, which takes several frames if it is
  // slow.
  struct Pass {
    int64_t frame = 0;  // in which it began
    int64_t cycles = 0;
    int64_t budget = 0;
    int busiest = 0;  // the function of the cart's with most cycles in its own lines
    int64_t busiest_cycles = 0;
  };

  std::vector<Symbol> functions;
  std::vector<Node> nodes;
  std::vector<Line> lines;
  int64_t frames = 0;
  int64_t start_up_cycles = 0;  // before the main loop
  int64_t budget_of_passes = 0;
  std::vector<Pass> worst_passes;  // worst first

  // Returns each node's cycles, including those of all that it calls.
  std::vector<int64_t> total_cycles() const;
};

// Returns tables by function, by line and of the worst frames, each of at most `rows` rows.
std::string profile_report(const Profile& profile, size_t rows);
// Returns a web page that needs no other file.
std::string flame_graph(const Profile& profile, const std::string& title);

// Returns text such as "12.5%".
std::string percent(int64_t part, int64_t whole);
// Returns text such as "1,234,567".
std::string with_commas(int64_t number);

}  // namespace cantrip::devtools
