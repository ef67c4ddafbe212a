#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "devtools/testing/test_result.h"

namespace cantrip::devtools {

// Reads the Test Anything Protocol as a self-checking cart prints it, and gives the verdict that
// Perl's prove would. Other lines are passed over, since emulators have things of their own to say.
// So are indented lines: a subtest counts only through the assertion that sums it up.
class TapReader {
 public:
  explicit TapReader(std::string file) : file_(std::move(file)) {}

  // Takes output in pieces of any size.
  void read(std::string_view text);
  // Takes lines that are not TAP, such as those on standard error.
  void add_other_output(std::string_view lines);
  // Returns whether all the planned assertions have come, or reading has stopped.
  bool is_done() const { return has_completed_plan() || has_stopped_; }

  // Returns a result for each assertion. If the TAP was faulty or the cart failed, it adds a
  // failure whose reason is the fault or `ending`, with the last few lines that were not TAP.
  std::vector<TestResult> finish(Error ending);

 private:
  bool has_completed_plan() const;
  bool make_room(std::string_view line);
  void read_line(std::string_view line);
  void read_version(int64_t version);
  void read_plan(int64_t count, std::string_view comment);
  void read_assertion(bool passed, std::string_view text);
  void fail(std::string fault);
  void stop(std::string fault);

  std::string file_;
  std::string partial_line_;
  std::vector<TestResult> results_;
  std::optional<int64_t> planned_;
  std::string plan_comment_;
  bool has_version_ = false;
  bool plan_follows_assertions_ = false;
  std::string fault_;  // the first breach of the protocol
  std::vector<std::string> other_output_;
  size_t bytes_kept_ = 0;
  bool has_stopped_ = false;
};

// This names the result that stands for a whole cart which did not complete its plan.
inline constexpr std::string_view unfinished_cart_test = "runs to its end";

}  // namespace cantrip::devtools
