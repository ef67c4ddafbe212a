#include "studio/game/game_host.h"

#include <utility>

#include "base/p8scii.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "session/format_text.h"
#include "session/platform/terminal.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

enum class Option { sound, volume, full_screen, states, settings, browser };

constexpr int volume_step = 10;
constexpr size_t max_title_size = 256;
constexpr size_t max_pasted_size = 1 << 20;

}  // namespace

GameHost::GameHost(Shell& shell, const std::string& cart, std::function<void()> open_slots)
    : shell_(shell),
      open_slots_(std::move(open_slots)),
      title_(session::printable(cart::cart_stem(cart)) + " - cantrip") {}

void GameHost::paste() {
  pasted_ = normalize_text(shell_.desktop().clipboard().substr(0, max_pasted_size));
}

void GameHost::warn(std::string_view message) { shell_.notify(std::string(message)); }

Status GameHost::set_clipboard(std::string_view text) {
  pasted_ = text;
  return shell_.desktop().set_clipboard(pasted_);
}

Result<int> GameHost::read_stream(int channel, std::span<uint8_t> bytes) {
  const bool ours = channel == DroppedFile::file_channel || channel == DroppedFile::image_channel;
  return ours ? dropped_.read(channel, bytes) : console::Host::read_stream(channel, bytes);
}

Status GameHost::command(const std::string& name, const script::PlainValues& arguments) {
  if (name == "set_title") {
    const auto* title = arguments.empty() ? nullptr : std::get_if<std::string>(arguments.data());
    if (title != nullptr) {
      title_ = session::printable(p8scii_to_utf8(title->substr(0, max_title_size)));
    }
    return {};
  }
  // extcmd("folder") shows the data folder, which has the cart's files and captures. It works only
  // once, so that a cart cannot flood the desktop with windows.
  if (name == "folder" && !shell_.data_folder().empty()) {
    if (std::exchange(folder_shown_, true)) {
      return Error{{}, "the folder is opened only once in a run"};
    }
    return shell_.desktop().show_folder(shell_.platform().fs.real_path(shell_.data_folder()));
  }
  return console::Host::command(name, arguments);
}

// The rows are in the order of the enum Option.
std::vector<std::string> GameHost::menu_options() {
  const PlayerSettings& settings = shell_.settings();
  std::vector<std::string> rows = {
      session::format_text("sound {}", on_or_off(!settings.mute)),
      session::format_text("volume {}%", settings.volume),
      session::format_text("full screen {}", on_or_off(shell_.desktop().full_screen())),
      "save states"};
  if (!shell_.desktop().has_own_tools()) rows.emplace_back("settings");
  if (shell_.has_browser()) rows.emplace_back("library");
  return rows;
}

void GameHost::change_menu_option(int row, int direction) {
  if (row == library_row) return shell_.browse();
  const int volume = shell_.settings().volume;
  switch (static_cast<Option>(row)) {
    case Option::sound:
      return shell_.toggle_mute();
    case Option::volume:
      if (direction != 0) return shell_.set_volume(volume + direction * volume_step);
      return shell_.set_volume(volume == 100 ? 0 : volume + volume_step);
    case Option::full_screen:
      return shell_.toggle_full_screen();
    case Option::states:
      if (direction == 0) open_slots_();
      return;
    case Option::settings:
      if (direction == 0) shell_.open_settings();
      return;
    case Option::browser:
      if (direction == 0) shell_.browse();
      return;
  }
}

}  // namespace cantrip::studio
