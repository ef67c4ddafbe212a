// The parts of EditorSession that go between the editors and the game.

#include <utility>

#include "console/inspector.h"
#include "machine/addresses.h"
#include "script/compiler.h"
#include "session/cart_files.h"
#include "session/session.h"
#include "studio/editor/editor_session.h"
#include "studio/game/game_screen.h"
#include "studio/shell.h"

namespace cantrip::studio {

Result<cart::Cart> EditorSession::read_cart() {
  Document& document = editor_.document();
  document.update_includes();
  Result<cart::Cart> cart =
      session::read_cart(document.edited_files(), document.cart_path(), run_.root);
  if (!cart) return cart;
  cart->rom = document.rom();
  cart->label = document.label();
  const Status imported = session::import_run_assets(shell_.platform(), run_, *cart);
  return imported ? cart : imported.error();
}

// Code that cannot run keeps its writer in the editors, at the line.
std::optional<cart::Cart> EditorSession::playable_cart() {
  if (!suspend()) return std::nullopt;
  Result<cart::Cart> cart = read_cart();
  const Result<script::SharedProgram> program = cart ? script::compile(cart->source) : cart.error();
  if (program) return std::move(*cart);
  show_error_in_code(program.error());
  return std::nullopt;
}

GameScreen* EditorSession::start_game(cart::Cart cart) {
  const Result<GameScreen*> game = shell_.play_edited(std::move(cart));
  if (!game) shell_.check(game.error());
  return game ? *game : nullptr;
}

void EditorSession::play() {
  std::optional<cart::Cart> cart = playable_cart();
  if (cart && !shell_.return_to_game()) start_game(std::move(*cart));
}

void EditorSession::restart() {
  if (std::optional<cart::Cart> cart = playable_cart()) start_game(std::move(*cart));
}

GameScreen* EditorSession::stopped_game() {
  GameScreen* game = shell_.edited_game();
  if (game == nullptr || debugged_version_ != editor_.document().version()) {
    std::optional<cart::Cart> cart = playable_cart();
    if (!cart) return nullptr;
    if (game == nullptr) {
      GameScreen* started = start_game(std::move(*cart));
      if (started != nullptr) started->debugging().go(debug::Move::in, debug::Direction::forwards);
      return nullptr;
    }
    game->take_edits();
    debugged_version_ = editor_.document().version();
  }
  if (!game->is_at_prompt()) game->open_prompt();
  return game;
}

void EditorSession::leave_game(GameScreen* game) {
  snapshot_.reset();
  debugged_version_.reset();
  if (code_editor_) code_editor_->leave_game();
  if (game == nullptr) return;
  console::Console& console = game->console();
  editor_.set_display_palette(console.ram().subspan<machine::addr::display_palette, 16>());
  if (shell_.desktop().has_own_tools()) return;
  const cart::Cart& first = console::Inspector(console).first_cart();
  if (console.cart().name == first.name) snapshot_ = {first, console.save_state()};
  if (console.error()) show_error_in_code(*console.error());
  if (!console.error() && !game->debugging().location()) return;
  show_code();
  code_editor_->ignore_keys_for_a_moment();
}

void EditorSession::show_error_in_code(const Error& error) {
  show_code();
  if (!code_editor_) return show_error(error);
  code_editor_->show_error(error);
}

}  // namespace cantrip::studio
