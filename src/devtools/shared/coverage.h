#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include "session/platform/file_system.h"

namespace cantrip::console {
class Console;
}  // namespace cantrip::console

namespace cantrip::devtools {

// How often each line of code has run, over any number of consoles and threads.
class Coverage {
 public:
  using Lines = std::map<int, int64_t>;
  using Files = std::map<std::string, Lines>;

  explicit Coverage(session::FileSystem& fs) : fs_(fs) {}

  void add(const Files& files);
  // Leaves out a file that is not under test.
  void ignore(const std::string& file);

  // Returns text such as "40 of 50 lines (80%)".
  std::string summary() const;
  // Returns an LCOV report. It covers only text files, since tools show the counts beside a file's
  // lines.
  std::string lcov() const;

 private:
  Files written_by_user() const;

  session::FileSystem& fs_;
  mutable std::mutex mutex_;
  Files files_;
  std::set<std::string> ignored_;
};

// Watches a console for as long as it lives, and then adds what ran to `coverage`. If that is null
// it does nothing, and costs nothing.
class CoverageRecorder {
 public:
  CoverageRecorder(console::Console& console, Coverage* coverage);
  ~CoverageRecorder();
  CoverageRecorder(const CoverageRecorder&) = delete;
  CoverageRecorder& operator=(const CoverageRecorder&) = delete;

 private:
  class Counter;

  console::Console& console_;
  Coverage* coverage_;
  std::unique_ptr<Counter> counter_;
};

}  // namespace cantrip::devtools
