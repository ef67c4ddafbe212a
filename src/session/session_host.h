#pragma once

#include <memory>

#include "console/console.h"
#include "console/input/timestamp.h"
#include "session/backups.h"
#include "session/captures.h"
#include "session/file_host.h"
#include "session/platform/platform.h"
#include "session/run_options.h"
#include "session/script_folder.h"

namespace cantrip::session {

// The Host of a Session: files, streams and captures, and for the rest the window's own Host.
class SessionHost : public FileHost {
 public:
  // With a `start`, the date follows the frames from there instead of the real clock.
  SessionHost(const Platform& platform, const RunOptions& options, console::Host& window,
              std::optional<console::Timestamp> start);

  Status open_streams();
  void attach(console::Console& console) { console_ = &console; }
  void after_step();
  Status close_streams();

  Captures& captures() { return captures_; }
  ScriptFolder* script_folder() { return script_folder_ ? &*script_folder_ : nullptr; }

  void warn(std::string_view message) override;
  void loaded(const std::string& name, const Status& status) override {
    window_.loaded(name, status);
  }
  Status write_log(const std::string& name, std::string_view text, bool overwrite) override;
  Status set_clipboard(std::string_view text) override { return window_.set_clipboard(text); }
  std::string clipboard() override { return window_.clipboard(); }
  Result<int> read_stream(int channel, std::span<uint8_t> bytes) override;
  Result<int> write_stream(int channel, std::span<const uint8_t> bytes) override;
  bool stream_has_data(int channel) override { return window_.stream_has_data(channel); }
  Status command(const std::string& name, const script::PlainValues& arguments) override;
  void flipped(const Picture& picture) override { captures_.add_flip(picture); }
  Status prompt_command(const std::string& name, const std::string& line,
                        cart::Cart& cart) override {
    return window_.prompt_command(name, line, cart);
  }
  console::Date date(bool local) override;
  std::vector<std::string> menu_options() override { return window_.menu_options(); }
  void change_menu_option(int row, int direction) override {
    window_.change_menu_option(row, direction);
  }

 private:
  void inform(std::string_view message) override;
  Status save_capture(const std::string& kind, const script::PlainValues& arguments);
  Status take_label();
  Picture current_screen() const;

  const RunOptions& options_;
  console::Host& window_;
  std::optional<console::Timestamp> start_;
  console::Console* console_ = nullptr;
  std::optional<ScriptFolder> script_folder_;
  Captures captures_;
  Backups backups_{platform(), options_.data_dir};
  int captured_this_step_ = 0;  // in areas of the screen
  std::unique_ptr<InputFile> serial_in_;
  std::unique_ptr<OutputFile> serial_out_;
};

}  // namespace cantrip::session
