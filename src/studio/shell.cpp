#include "studio/shell.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "session/format_text.h"
#include "studio/editor/editor_screen.h"
#include "studio/files/demos.h"
#include "studio/files/file_names.h"
#include "studio/files/question.h"
#include "studio/game/dropped_file.h"
#include "studio/game/game_screen.h"
#include "studio/menus/browser_screen.h"
#include "studio/menus/keys_screen.h"
#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

bool is_failed_write(const Status& outcome) {
  return !outcome && outcome.error().kind != Error::Kind::cart;
}

bool is_browser(const std::unique_ptr<Screen>& screen) {
  return dynamic_cast<BrowserScreen*>(screen.get()) != nullptr;
}

}  // namespace

Shell::Shell(const session::Platform& platform, Desktop& desktop, session::RunOptions run,
             const WindowOptions& window)
    : platform_(platform),
      desktop_(desktop),
      next_run_(std::move(run)),
      has_browser_(window.has_browser && next_run_.bundle == nullptr),
      data_folder_(next_run_.data_folder(platform)),
      carts_folder_(default_carts_folder(platform)),
      settings_file_(platform.fs, data_folder_),
      settings_(load_settings(window)),
      controls_(settings_.keys, settings_.controller),
      recent_carts_(platform.fs, data_folder_),
      library_file_(platform.fs, data_folder_) {}

Shell::~Shell() = default;

session::RunOptions Shell::persistent_options(const session::RunOptions& run) {
  return {
      .root = run.root, .data_dir = run.data_dir, .bundle = run.bundle, .cpu_scale = run.cpu_scale};
}

std::span<const int16_t> Shell::step() {
  apply_transition();
  if (over()) return {};
  if (notice_steps_ > 0) --notice_steps_;
  Screen& screen = *screens_.back();
  const Activity activity = controls_.take();
  for (const Hotkey hotkey : activity.hotkeys) {
    if (!transition_ && !screen.handle(hotkey)) handle(hotkey);
  }
  const std::span<const int16_t> samples = screen.step(activity);
  controls_.set_typing(screen.reads_keyboard());
  return samples;
}

void Shell::handle(Hotkey hotkey) {
  if (hotkey == Hotkey::help) open(std::make_unique<KeysScreen>(*this));
  if (hotkey == Hotkey::browser || hotkey == Hotkey::escape) browse();
  if (hotkey == Hotkey::settings && !desktop_.has_own_tools()) open_settings();
  if (hotkey == Hotkey::full_screen) toggle_full_screen();
  if (hotkey == Hotkey::quit) quit();
  if (hotkey == Hotkey::edit) edit_last_played();
  if (hotkey == Hotkey::label) take_label();
  if (hotkey == Hotkey::mute) {
    // The notice comes first, so that an error in saving the setting replaces it.
    notify(session::format_text("sound {}", on_or_off(settings_.mute)));
    toggle_mute();
  }
}

void Shell::draw(View& view) const {
  if (screens_.empty()) return;
  view.insets.clear();
  view.panel.reset();
  view.title = "cantrip";
  view.pointer = Pointer::shown;
  view.wants_text = screens_.back()->reads_keyboard();
  view.is_playing = false;
  view.filter = Filter::sharp;
  view.whole_pixels = settings_.whole_pixels;
  screens_.back()->draw(view);
  if (!view.panel && !notice().empty() && !desktop_.has_own_tools()) draw_notice(view, notice());
}

void Shell::drop(const std::string& path) {
  if (platform_.fs.kind(path) == session::FileKind::folder) return browse(path);
  if (!check(platform_.fs.check_not_device(path))) return;
  if (!is_cart(platform_.fs, path) && !screens_.empty() &&
      screens_.back()->take_dropped_file(path)) {
    return;
  }
  if (has_browser()) check(play_file(path));
}

// The volume is squared, so that equal steps of the setting sound equally large.
float Shell::gain() const {
  return settings_.mute ? 0 : std::pow(static_cast<float>(settings_.volume) / 100, 2.0F);
}

void Shell::quit() {
  quitting_ = !editor_session_ || !editor_session_->should_ask();
  if (!quitting_) ask_to_quit();
}

Status Shell::finish() {
  apply_transition();
  while (!screens_.empty()) finish_top();
  const Status settings_kept = write_changed_settings();
  Status work_kept = editor_session_ ? editor_session_->suspend() : Status{};
  if (!work_kept) return work_kept;
  return settings_kept ? outcome_ : settings_kept;
}

void Shell::open(std::unique_ptr<Screen> screen) { request({0, std::move(screen)}); }

void Shell::ask(Question question) {
  notice_steps_ = 0;
  open(std::make_unique<QuestionScreen>(*this, std::move(question)));
}

void Shell::close_top() { request({1, nullptr}); }

void Shell::close_all() { request({every_screen, nullptr}); }

// A second transition is dropped, since it was meant for the stack as it is now. One that replaces
// every screen does not depend on that, and wins.
void Shell::request(Transition transition) {
  if (!transition_ || transition.closes == every_screen) transition_ = std::move(transition);
}

void Shell::apply_transition() {
  if (!transition_) return;
  auto [closes, opens] = *std::exchange(transition_, std::nullopt);
  controls_.ignore_held();
  for (size_t count = std::min(closes, screens_.size()); count > 0; --count) finish_top();
  if (closes == every_screen && !is_failed_write(outcome_)) outcome_ = {};
  if (opens) {
    if (!screens_.empty()) screens_.back()->suspend();
    screens_.push_back(std::move(opens));
  }
  // Whoever has been in the editors or the browser goes back there when a cart shuts down.
  if (screens_.empty() && editor_session_ && closes != every_screen) {
    editor_session_->leave_game(nullptr);
    screens_.push_back(std::make_unique<EditorScreen>(editor_session_));
  } else if (screens_.empty() && browser_) {
    screens_.push_back(std::make_unique<BrowserScreen>(*this, *browser_));
  }
}

void Shell::finish_top() {
  if (Status status = screens_.back()->finish(); !status && !is_failed_write(outcome_)) {
    outcome_ = status;
  }
  screens_.pop_back();
}

Status Shell::play_file(const std::string& path) {
  Status started = play_chosen(path, std::nullopt);
  if (started) add_to_recent(path);
  return started;
}

void Shell::add_to_recent(const std::string& path) {
  if (has_browser() && platform_.fs.kind(path) == session::FileKind::file) {
    check(recent_carts_.add(path));
  }
}

Status Shell::play_shipped(const std::string& name) {
  const std::string path = demo_path(name);
  Result<cart::Cart> cart = cart::load_cart(path, demo_at(path).value_or(""));
  if (!cart) return cart.error();
  return play_chosen(path, std::move(*cart));
}

// An input script must find the same pause menu wherever it is recorded or played.
Status Shell::play_chosen(const std::string& path, std::optional<cart::Cart> cart) {
  session::RunOptions run = next_run_;
  run.cart = path;
  run.has_library = browser_ && run.record.empty() && run.input.empty();
  const Result<GameScreen*> game = start_playing(run, std::move(cart));
  if (!game) return game.error();
  (*game)->look_for_place();
  return {};
}

Status Shell::play(const session::RunOptions& run, std::optional<cart::Cart> cart) {
  const Result<GameScreen*> game = start_playing(run, std::move(cart));
  return game ? Status{} : game.error();
}

Result<GameScreen*> Shell::start_playing(const session::RunOptions& run,
                                         std::optional<cart::Cart> cart) {
  const bool can_be_edited = (!cart || demo_at(run.cart)) && run.bundle == nullptr;
  const Result<GameScreen*> game = start_game(run, std::move(cart));
  if (!game) return game.error();
  last_played_ = can_be_edited ? std::optional((*game)->options()) : std::nullopt;
  return *game;
}

Result<GameScreen*> Shell::play_edited(cart::Cart cart) {
  Result<GameScreen*> game = start_game(editor_session_->options(), std::move(cart));
  if (!game) return game.error();
  (*game)->attach(editor_session_);
  last_played_ = editor_session_->options();
  return game;
}

Result<GameScreen*> Shell::start_game(const session::RunOptions& run,
                                      std::optional<cart::Cart> cart) {
  // The new cart must see what the old one has stored.
  if (!screens_.empty()) screens_.back()->suspend();
  Result<std::unique_ptr<GameScreen>> game = GameScreen::open(*this, run, std::move(cart));
  if (!game) return game.error();
  GameScreen* started = game->get();
  next_run_ = persistent_options(next_run_);
  request({every_screen, std::move(*game)});
  return started;
}

void Shell::browse(const std::string& folder) {
  if (!has_browser()) return;
  check(library_file_.load());
  if (!browser_) {
    browser_ = std::make_unique<Browser>(platform_, data_folder_, default_carts_folder(platform_),
                                         library_file_, recent_carts_);
    if (const auto recent = recent_carts_.list(); !recent) check(recent.error());
  }
  if (!folder.empty()) {
    browser_->lists.enter(folder);
    carts_folder_ = browser_->library.folder();
    check(browser_->library.set_folder_in_library(carts_folder_, true));
  }
  // The new browser replaces one that is already open, and any screens above that.
  const auto open_browser = std::find_if(screens_.begin(), screens_.end(), is_browser);
  request({static_cast<size_t>(screens_.end() - open_browser),
           std::make_unique<BrowserScreen>(*this, *browser_)});
}

void Shell::add_time_played(const std::string& cart, int64_t seconds) {
  if (!demo_at(cart) && platform_.fs.kind(cart) != session::FileKind::file) return;
  const std::string key = demo_at(cart) ? cart : library_file_.key_for(cart);
  check(library_file_.change([&](LibraryRecords& records) {
    records.seconds_played[key] = std::min<int64_t>(records.seconds_in(key) + seconds, INT32_MAX);
  }));
}

void Shell::notify(const std::string& message) {
  constexpr int steps_per_character = 3;
  constexpr size_t most_characters_shown = 200;
  const int characters = static_cast<int>(std::min(message.size(), most_characters_shown));
  notice_ = message;
  notice_steps_ = console::steps_per_second + steps_per_character * characters;
}

bool Shell::check(const Status& status) {
  if (status) return true;
  platform_.terminal.report(status.error());
  notify(short_description(status.error()));
  return false;
}

std::string Shell::key_for(Hotkey hotkey) const {
  for (const Binding& binding : settings_.keys) {
    if (binding.action == Action{hotkey}) return key_name(binding.trigger);
  }
  return "(no key)";
}

}  // namespace cantrip::studio
