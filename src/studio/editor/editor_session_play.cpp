// The parts of EditorSession that go between the editors and the game.

#include <utility>

#include "console/inspector.h"
#include "machine/addresses.h"
#include "script/compiler.h"
#include "session/cart_files.h"
#include "session/session.h"
#include "studio/editor/editor_session.h"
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

void EditorSession::play() {
  std::optional<cart::Cart> cart = playable_cart();
  if (cart && !shell_.return_to_game()) shell_.check(shell_.play_edited(std::move(*cart)));
}

void EditorSession::restart() {
  if (std::optional<cart::Cart> cart = playable_cart()) {
    shell_.check(shell_.play_edited(std::move(*cart)));
  }
}

void EditorSession::leave_game(console::Console* game) {
  snapshot_.reset();
  if (code_editor_) code_editor_->leave_game();
  if (game == nullptr) return;
  editor_.set_display_palette(game->ram().subspan<machine::addr::display_palette, 16>());
  const cart::Cart& first = console::Inspector(*game).first_cart();
  if (game->cart().name == first.name) snapshot_ = {first, game->save_state()};
  if (!game->error()) return;
  show_error_in_code(*game->error());
  code_editor_->ignore_keys_for_a_moment();
}

void EditorSession::show_error_in_code(const Error& error) {
  show_code();
  code_editor_->show_error(error);
}

}  // namespace cantrip::studio
