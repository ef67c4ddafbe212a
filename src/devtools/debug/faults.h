#pragma once

#include <set>
#include <string>
#include <utility>

#include "devtools/debug/detector.h"

namespace cantrip::devtools::debug {

// Finds the mistakes that a cart would pass over in silence: overflows, and errors in coroutines.
class FaultDetector final : public Detector {
 public:
  explicit FaultDetector(CodeMap& code) : code_(code) {}

  void allow_overflow(const std::string& file, int line) {
    allowed_.emplace(code_.real_path(file), line);
  }

  bool watches(const ProgramMap& map, const script::Function& function, int position) override;
  void executing(const Site& site, const Upcoming& next) override;
  void caught(const Site& site, std::string_view message) override;

  Filters filters;

 private:
  CodeMap& code_;
  std::set<std::pair<std::string, int>> allowed_;
};

}  // namespace cantrip::devtools::debug
