#pragma once

#include <map>
#include <string>
#include <vector>

#include "devtools/debug/detector.h"
#include "devtools/debug/faults.h"
#include "devtools/debug/trigger.h"
#include "devtools/debug/writes.h"

namespace cantrip::devtools::debug {

// All that the user has asked to stop at: lines, writes and faults.
class Breakpoints final : private Detector {
 public:
  Breakpoints(session::Timeline& timeline, CodeMap& code)
      : faults(code), timeline_(timeline), code_(code) {}

  void set_lines(const std::string& file, const std::vector<Breakpoint>& wanted);
  std::vector<BreakpointStatus> status_of_lines(const std::string& file);
  std::vector<BreakpointStatus> set_writes(const std::vector<Watchpoint>& wanted);

  // Returns those that have anything to look for. A write is noticed an instruction late, so its
  // detector comes first, which keeps the hits in order of time.
  std::vector<Detector*> detectors();
  // Applies the trigger of the hit's breakpoint, if it has one, and returns whether to stop.
  bool accepts(const Hit& hit, Direction direction);
  std::vector<LogLine> take_log() { return std::exchange(log_, {}); }

  FaultDetector faults;

 private:
  struct Line {
    Breakpoint wanted;
    int id = 0;
    std::optional<Location> location;
  };

  bool watches(const ProgramMap& map, const script::Function& function, int position) override;
  void executing(const Site& site, const Upcoming& next) override;

  template <typename Entry, typename Wanted>
  void replace(std::vector<Entry>& entries, const std::vector<Wanted>& wanted);
  void place_lines();
  std::vector<int> ids_at(const Statement* statement);

  struct Write {
    Watchpoint wanted;
    int id = 0;
  };

  session::Timeline& timeline_;
  CodeMap& code_;
  std::map<std::string, std::vector<Line>> lines_;  // by real path
  std::optional<int> placed_for_;                   // a revision of the code
  std::vector<Write> writes_;
  WriteDetector write_detector_;
  std::map<int, ParsedTrigger> triggers_;  // by id
  int last_id_ = 0;
  std::vector<LogLine> log_;
};

}  // namespace cantrip::devtools::debug
