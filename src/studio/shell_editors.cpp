// The parts of the shell that open the editors on a cart, and go between them and its game.

#include <utility>

#include "session/cart_container.h"
#include "session/format_text.h"
#include "studio/editor/editor_screen.h"
#include "studio/files/demos.h"
#include "studio/files/file_menu.h"
#include "studio/game/game_screen.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

// A cart that is not text has most likely been downloaded, and so is treated as a demo is.
std::optional<Original> original_of(const session::RunOptions& run) {
  const std::optional<std::string_view> demo = demo_at(run.cart);
  const std::optional<cart::CartFormat> format = cart::format_from_name(run.cart);
  const bool is_binary = format == cart::CartFormat::png || format == cart::CartFormat::rom;
  if (demo || (is_binary && run.assets.empty())) return Original{demo};
  return std::nullopt;
}

}  // namespace

Status Shell::open_editors(const session::RunOptions& run, const std::optional<Original>& original,
                           const std::function<void()>& then) {
  if (const auto container = session::container_file(platform_.fs, run.cart)) {
    return Error{{*container}, "to edit its carts, take them out with `cantrip convert`"};
  }
  const auto open = [this, run, original, then]() -> Status {
    Result<std::shared_ptr<EditorSession>> session = EditorSession::open(*this, run, original);
    if (!session) return session.error();
    editor_session_ = std::move(*session);
    then();
    return {};
  };
  if (editor_session_ && editor_session_->edits(run)) {
    then();
  } else if (editor_session_ && editor_session_->should_ask()) {
    ask(ask_to_leave(*this, [open](QuestionScreen& /*screen*/) { return open(); }));
  } else {
    return open();
  }
  return {};
}

Status Shell::edit(const session::RunOptions& run) {
  return open_editors(run, std::nullopt, [this] { show_editors(); });
}

Status Shell::edit_file(const std::string& path) {
  session::RunOptions run = persistent_options(next_run_);
  run.cart = path;
  return open_editors(run, original_of(run), [this, path] {
    add_to_recent(path);
    editor_session_->show_code();
    show_editors();
  });
}

Status Shell::debug(const session::RunOptions& run, const std::optional<std::string>& test) {
  Result<std::unique_ptr<GameScreen>> game =
      test ? GameScreen::open_test(*this, run, *test) : GameScreen::open(*this, run, std::nullopt);
  if (!game) return game.error();
  const session::RunOptions& played = (*game)->options();
  if (Status opened = open_editors(played, original_of(played), [] {}); !opened) return opened;
  if (test) check(editor_session_->editor().document().open_test(run.cart));
  editor_session_->show_code();
  (*game)->attach(editor_session_);
  (*game)->start_debugging(test.has_value());
  last_played_ = editor_session_->options();
  next_run_ = persistent_options(next_run_);
  request({every_screen, std::move(*game)});
  return {};
}

// The code of a cart that is someone else's can be read nowhere but here, so it opens first.
void Shell::edit_last_played() {
  if (!last_played_) {
    if (editor_session_) return show_editors();
    if (has_browser()) notify("choose a cart first, or make a new one");
    return;
  }
  const bool is_open = editor_session_ && editor_session_->edits(*last_played_);
  check(open_editors(*last_played_, original_of(*last_played_), [this, is_open] {
    if (!is_open && editor_session_->editor().document().needs_name()) editor_session_->show_code();
    show_editors();
  }));
}

// The label is the game as the user sees it, which in the code editor is the copy beside the code.
void Shell::take_label() {
  Screen* screen = screens_.back().get();
  if (auto* game = dynamic_cast<GameScreen*>(screen); game != nullptr && last_played_) {
    if (game->console().phase() == console::Phase::paused) {
      return notify("close the menu first, or it would be on the label");
    }
    const auto take = [this, picture = game->console().picture()] {
      notify(desktop_.has_own_tools()
                 ? "this is now the label"
                 : session::format_text("this is now the label; {} and then ctrl+s save it",
                                        key_for(Hotkey::edit)));
      editor_session_->set_label(picture);
    };
    check(open_editors(*last_played_, original_of(*last_played_), take));
  } else if (dynamic_cast<EditorScreen*>(screen) != nullptr) {
    View view;
    screen->draw(view);
    if (!view.panel || !view.panel->screen) {
      return notify(session::format_text("to take a label, play with {} and press {} there",
                                         key_for(Hotkey::edit), key_for(Hotkey::label)));
    }
    notify("the game's picture is now the label; ctrl+s saves it");
    editor_session_->set_label(view.picture);
  }
}

// The editors' own question cannot go on to ask for a name, and then close.
void Shell::ask_to_quit() {
  if (!editor_session_->editor().document().needs_name()) {
    show_editors();
    return editor_session_->ask_to_close();
  }
  const bool is_asking =
      !screens_.empty() && dynamic_cast<QuestionScreen*>(screens_.back().get()) != nullptr;
  const Question question = ask_to_leave(*this, [this](QuestionScreen& /*screen*/) {
    quit();
    return Status{};
  });
  request({is_asking ? 1U : 0U, std::make_unique<QuestionScreen>(*this, question)});
}

Status Shell::save_edited_as(const std::string& path) {
  GameScreen* game = edited_game();
  const bool was_last_played = last_played_ && editor_session_->edits(*last_played_);
  if (Status status = editor_session_->save_as(path); !status) return status;
  if (game != nullptr) game->attach(editor_session_);
  if (was_last_played) last_played_ = editor_session_->options();
  notify(session::format_text("saved as {}", path));
  add_to_recent(path);
  return {};
}

// A game that is being recorded is left out, since its input script could not repeat a swap.
GameScreen* Shell::edited_game() const {
  auto* game = screens_.empty() ? nullptr : dynamic_cast<GameScreen*>(screens_.front().get());
  const bool is_edited = game != nullptr && editor_session_->edits(game->options());
  return is_edited && game->options().record.empty() ? game : nullptr;
}

bool Shell::has_editors_in_front() const {
  return !screens_.empty() && dynamic_cast<EditorScreen*>(screens_.back().get()) != nullptr;
}

void Shell::show_editors() {
  GameScreen* game = edited_game();
  if (game != nullptr) game->attach(editor_session_);
  if (!has_editors_in_front()) editor_session_->leave_game(game);
  // A game that is being recorded ends here, and leaves only its error.
  auto* closed = game != nullptr || screens_.empty()
                     ? nullptr
                     : dynamic_cast<GameScreen*>(screens_.front().get());
  if (closed != nullptr && closed->console().error() && editor_session_->edits(closed->options())) {
    editor_session_->show_error_in_code(*closed->console().error());
  }
  request({game != nullptr ? screens_.size() - 1 : every_screen,
           std::make_unique<EditorScreen>(editor_session_)});
}

bool Shell::return_to_game() {
  GameScreen* game = edited_game();
  if (game == nullptr) return false;
  game->take_edits();
  game->resume();
  request({screens_.size() - 1, nullptr});
  return true;
}

}  // namespace cantrip::studio
