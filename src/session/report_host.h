#pragma once

#include <string>

#include "console/host.h"
#include "console/input/input_script.h"

namespace cantrip::session {

// Stands in for the window while a crash report is replayed, and answers as the web page did. So
// the pause menu has no options, with which the recorded buttons could change the user's settings.
class ReportHost final : public console::Host {
 public:
  // Both must outlive this.
  ReportHost(const console::CrashReport& report, console::Host& window)
      : report_(report), window_(window) {}

  // Makes the pastes that came just before `frame`.
  void begin_frame(int64_t frame);

  void warn(std::string_view message) override { window_.warn(message); }
  Status set_clipboard(std::string_view text) override;
  std::string clipboard() override { return clipboard_; }
  Status command(const std::string& name, const script::PlainValues& arguments) override {
    return window_.command(name, arguments);
  }

 private:
  const console::CrashReport& report_;
  console::Host& window_;
  std::string clipboard_;
};

// Returns a report's saves, with the overlays named as they are for a run that starts with `cart`.
console::MemorySaves saves_for(const console::CrashReport& report, const std::string& cart);

}  // namespace cantrip::session
