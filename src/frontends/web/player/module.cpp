// The exports of the player's module. page/player/game.ts is the other side of each.

#include <memory>
#include <utility>

#include "cart/first_cart.h"
#include "cart/names.h"
#include "frontends/web/player/run.h"
#include "frontends/web/shared/devices.h"
#include "frontends/web/shared/exports.h"
#include "lang/parser.h"
#include "studio/settings/player_settings.h"

namespace cantrip::web {
namespace {

// The window's default bindings, of which a page has only the game's buttons.
studio::InputMapper page_controls() {
  studio::PlayerSettings settings = studio::parse_settings("", "").settings;
  const auto is_hotkey = [](const studio::Binding& binding) {
    return std::holds_alternative<studio::Hotkey>(binding.action);
  };
  std::erase_if(settings.keys, is_hotkey);
  std::erase_if(settings.controller, is_hotkey);
  // Ctrl with any letter may be a shortcut of the browser's. Like Ctrl-V, it presses no button but
  // still reaches a cart that reads the keyboard.
  for (int letter = studio::scancode::a; letter <= studio::scancode::z; ++letter) {
    settings.keys.push_back({{.code = letter, .ctrl = true}, studio::Hotkey::paste});
  }
  return {std::move(settings.keys), std::move(settings.controller)};
}

struct Player {
  // These are the files of the next game, which replace nothing until it opens.
  console::Bundle offered{.may_lack_folders = true};
  console::Bundle bundle;
  cart::Cart cart;
  std::unique_ptr<Run> run;
  studio::InputMapper controls = page_controls();
  bool is_muted = false;
};

Player player;

// An empty `path` stands for whichever cart the game seems to start with.
Result<cart::Cart> read_offered(std::string path) {
  const auto& files = player.offered.files;
  if (path.empty()) path = cart::find_first_cart(files).value_or("");
  // Reading a file that is no cart gives the reason.
  for (const auto& [name, bytes] : files) {
    if (path.empty() && (files.size() == 1 || cart::is_cart_name(name))) path = name;
  }
  if (path.empty()) return Error{{}, "there is no .p8, .p8.png, .p8.rom or .lua among these files"};
  Result<cart::Cart> cart = player.offered.read_cart(path);
  if (!cart) return cart;
  const Result<lang::Tree> syntax = lang::parse_to_play(cart->source);
  return syntax ? cart : syntax.error();
}

void end_run() {
  if (player.run) player.run->console().flush_saves();
  player.run.reset();
}

}  // namespace

studio::InputMapper& controls() { return player.controls; }

std::span<const int16_t> step() { return player.run->step(player.controls.take().input); }

const Picture& picture() {
  static const Picture blank{};
  if (player.run) return player.run->console().picture();
  return player.cart.label ? *player.cart.label : blank;
}

float gain() { return player.is_muted ? 0 : 1; }

EXPORTED(clear_files) void web_clear_files() { player.offered.files.clear(); }

EXPORTED(add_file) void web_add_file(char* path, size_t path_size, char* bytes, size_t size) {
  player.offered.files[receive(path, path_size)] = receive(bytes, size);
}

// This and `start` answer with an error, or with nothing.
EXPORTED(open_cart) const char* web_open_cart(char* path, size_t size) {
  Result<cart::Cart> cart = read_offered(receive(path, size));
  if (!cart) return answer(cart.error().describe());
  end_run();
  player.bundle = player.offered;
  player.cart = std::move(*cart);
  return answer("");
}

EXPORTED(start)
const char* web_start(int32_t seed, double unix_time, int utc_offset, char* domain, size_t size) {
  end_run();
  auto run = std::make_unique<Run>(player.bundle);
  const Status started =
      run->start(player.cart.name, Fixed::from_raw(seed),
                 {static_cast<int64_t>(unix_time), utc_offset}, receive(domain, size));
  if (!started) return answer(started.error().describe());
  player.run = std::move(run);
  return answer("");
}

EXPORTED(end_run) void web_end_run() { end_run(); }

EXPORTED(flush_saves) void web_flush_saves() {
  if (player.run) player.run->console().flush_saves();
}

EXPORTED(set_touch_button) void web_set_touch_button(console::Button button, bool down) {
  player.controls.set_action(studio::PlayerButton{0, button}, down);
}

// Returns the buttons that any player holds, for when no steps are being taken.
EXPORTED(take_buttons) uint8_t web_take_buttons() {
  return studio::any_players_buttons(player.controls.take().input);
}

EXPORTED(paste) void web_paste(char* text, size_t size) {
  std::string pasted = receive(text, size);
  if (player.run) player.run->host().paste(std::move(pasted));
}

EXPORTED(mute) void web_mute(bool is_muted) { player.is_muted = is_muted; }

EXPORTED(cart_path) const char* web_cart_path() { return answer(player.cart.name); }

EXPORTED(title) const char* web_title() { return answer(console::cart_title(player.cart)); }

EXPORTED(phase) console::Phase web_phase() { return player.run->console().phase(); }

EXPORTED(frame) double web_frame() { return static_cast<double>(player.run->console().frame()); }

EXPORTED(error) const char* web_error() {
  const std::optional<Error>& error = player.run->console().error();
  return answer(error ? error->describe() : "");
}

EXPORTED(crash_report) const char* web_crash_report() {
  return answer(player.run ? player.run->crash_report() : "");
}

// Returns the sound of the last step as the console made it, for comparing builds.
EXPORTED(samples) const char* web_samples() {
  const std::span<const int16_t> samples = player.run->console().samples();
  return answer({reinterpret_cast<const char*>(samples.data()), samples.size_bytes()});
}

}  // namespace cantrip::web
