#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "devtools/debug/detector.h"

namespace cantrip::devtools::debug {

// Finds the instructions that change some targets. It watches each instruction that could write one
// and the instruction after it, and compares the target at the second with what it was before.
class WriteDetector final : public Detector {
 public:
  WriteDetector();
  ~WriteDetector() override;

  // Hits carry the id.
  void add(const Target& target, int id);
  void clear();
  bool empty() const { return watches_.empty(); }

  bool watches(const ProgramMap& map, const script::Function& function, int position) override;
  void begin(const Site& site, const std::optional<Upcoming>& next) override;
  void executing(const Site& site, const Upcoming& next) override;
  void end_step(const Site& site) override;

  class Watch;

 private:
  std::vector<std::unique_ptr<Watch>> watches_;
};

}  // namespace cantrip::devtools::debug
