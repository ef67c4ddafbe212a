#pragma once

#include <doctest/doctest.h>

#include <string>

#include "session/platform/memory_file_system.h"
#include "session/platform/paths.h"
#include "session/platform/platform.h"

namespace cantrip {

// Keeps what is written to it.
struct TestTerminal final : session::Terminal {
  void write_output(std::string_view bytes) override { output += bytes; }
  void write_error_line(std::string_view line) override { errors.append(line).append("\n"); }

  std::string output;
  std::string errors;
};

// Time passes only when something sleeps, and by `tick` at each reading.
struct TestClock final : session::WallClock {
  console::Timestamp timestamp() override { return {now / 1'000'000, 0}; }
  int64_t microseconds() override { return now += tick; }
  void sleep(int64_t milliseconds) override { now += milliseconds * 1000; }
  Fixed random_seed() override { return Fixed::from_int(++seeds); }

  int64_t now = 0;
  int64_t tick = 0;
  int seeds = 0;
};

// A platform that takes nothing from the operating system.
struct TestPlatform {
  TestPlatform() = default;
  TestPlatform(const TestPlatform&) = delete;
  TestPlatform& operator=(const TestPlatform&) = delete;

  session::MemoryFileSystem fs;
  TestTerminal terminal;
  TestClock clock;
  session::Tasks tasks;
  session::Platform platform{fs, terminal, clock, tasks, "/home/data", "/bin/cantrip", "/home"};
};

// A folder for a test's files, like TemporaryFolder but in any file system.
struct TestFolder {
  std::string path(const std::string& name) const { return session::join_path(root, name); }

  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const {
    REQUIRE(fs.make_folders(session::folder_of(path(name))));
    REQUIRE(fs.replace(path(name), bytes));
    return path(name);
  }

  session::FileSystem& fs;
  std::string root = "/home";
};

}  // namespace cantrip
