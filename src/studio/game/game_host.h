#pragma once

#include <functional>
#include <string>

#include "console/host.h"
#include "studio/game/dropped_file.h"

namespace cantrip::studio {

class Shell;

// What a window adds to a session's host: the clipboard, dropped files, the title and the options
// in the pause menu.
class GameHost final : public console::Host {
 public:
  // `open_slots` is called when the user chooses "save states" in the pause menu.
  GameHost(Shell& shell, const std::string& cart, std::function<void()> open_slots);

  const std::string& title() const { return title_; }
  // A cart sees the clipboard only as it was when the user last pasted.
  void paste();
  void give(DroppedFile file) { dropped_ = std::move(file); }
  // This is told of each load(), if it is set.
  std::function<void(const std::string& name, const Status& status)> on_load;

  void loaded(const std::string& name, const Status& status) override {
    if (on_load) on_load(name, status);
  }
  void warn(std::string_view message) override;
  Status set_clipboard(std::string_view text) override;
  std::string clipboard() override { return pasted_; }
  Result<int> read_stream(int channel, std::span<uint8_t> bytes) override;
  bool stream_has_data(int channel) override { return dropped_.has_data(channel); }
  Status command(const std::string& name, const script::PlainValues& arguments) override;
  std::vector<std::string> menu_options() override;
  void change_menu_option(int row, int direction) override;

 private:
  Shell& shell_;
  std::function<void()> open_slots_;
  std::string title_;
  std::string pasted_;
  DroppedFile dropped_;
  bool folder_shown_ = false;
};

}  // namespace cantrip::studio
