#pragma once

#include <optional>
#include <string>
#include <utility>

#include "session/platform/memory_file_system.h"
#include "session/platform/platform.h"
#include "studio/desktop.h"

// What stands for an operating system and a desktop in the studio's page.
namespace cantrip::web {

// Keeps what is written, until the page takes it.
class PageTerminal final : public session::Terminal {
 public:
  void write_output(std::string_view bytes) override { text_ += session::printable(bytes); }
  std::string take() { return std::exchange(text_, {}); }

 private:
  void write_error_line(std::string_view line) override { text_.append(line).append("\n"); }

  std::string text_;
};

class PageClock final : public session::WallClock {
 public:
  console::Timestamp timestamp() override;
  int64_t microseconds() override;
  void sleep(int64_t /*milliseconds*/) override {}
  Fixed random_seed() override;
};

class PageDesktop final : public studio::Desktop {
 public:
  studio::Size size() const override { return {screen_size, screen_size}; }
  bool full_screen() const override { return false; }
  void set_full_screen(bool /*on*/) override {}
  std::string clipboard() const override { return pasted; }
  Status set_clipboard(const std::string& text) override;
  Status show_folder(const std::string& path) override {
    return Error{{path}, "a page cannot show a folder"};
  }
  bool has_own_tools() const override { return true; }
  void show_tool(Tool tool) override { wanted_tool = tool; }

  std::string pasted;
  std::optional<Tool> wanted_tool;
};

struct PagePlatform {
  session::MemoryFileSystem fs;
  PageTerminal terminal;
  PageClock clock;
  session::Tasks tasks;
  session::Platform platform{fs, terminal, clock, tasks, "/data"};
};

}  // namespace cantrip::web
