#include "studio/code/code_editor.h"

#include <utility>

#include "devtools/language/features.h"
#include "studio/code/line_edits.h"
#include "studio/editor/editor_session.h"
#include "studio/game/game_screen.h"
#include "studio/shell.h"

namespace cantrip::studio {

CodeEditor::CodeEditor(Shell& shell, EditorSession& session)
    : shell_(shell),
      session_(session),
      document_(session.editor().document()),
      tabs_(document_),
      insight_(document_, session.options().root),
      keys_(shell.desktop()),
      preview_(shell.platform(), session.options()) {
  shell.desktop().widen();
}

void CodeEditor::step(const Activity& activity) {
  tabs_.update();
  follow_breakpoints();
  if (steps_to_ignore_keys_ > 0) --steps_to_ignore_keys_;
  for (const Keystroke& stroke : activity.keystrokes) {
    if (steps_to_ignore_keys_ == 0 || !could_be_typing(stroke.key)) handle(stroke);
  }
  follow_breakpoints();
  follow_debugger();
  if (insight_.step()) use_pause();
  if (failure_ && failure_->version != document_.version()) failure_.reset();
  // The signature follows the cursor, but does not hurry the analysis of new text.
  if (insight_.is_current()) update_signature();
  tabs_.update();

  run_panel(widgets_.begin(activity, shell_.desktop().size(), shell_.settings().text_size));
  if (dialog_ && dialog_->is_closed()) dialog_.reset();
  if (widgets_.panel().screen && debugged_game() == nullptr) step_preview();
}

void CodeEditor::draw(View& view) const {
  view.panel = widgets_.panel();
  GameScreen* game = debugged_game();
  view.picture = game != nullptr ? game->debugging().picture() : preview_.picture();
}

void CodeEditor::leave_game() {
  previewed_version_.reset();
  hides_debugger_ = false;
  dialog_.reset();
  followed_version_ = -1;
  inspector_.refresh();
  failure_.reset();
}

void CodeEditor::show_error(const Error& error) {
  document_.update_includes();
  dialog_.reset();
  failure_ = {error, document_.version()};
  if (const std::optional<CodeSpot> spot = tabs_.spot_of(error.place)) jump_to(*spot);
}

void CodeEditor::handle(const Keystroke& stroke) {
  // The keys that a bar has no use for still work while it is open.
  const bool is_for_editor = stroke.is("ctrl+s") || stroke.is("ctrl+f") ||
                             (dialog_ && dialog_->is_bar() && is_function_key(stroke.key));
  if (dialog_ && stroke.is("escape")) {
    dialog_.reset();
  } else if (dialog_ && !is_for_editor) {
    // The dialog's action may open another.
    std::unique_ptr<Dialog> dialog = std::move(dialog_);
    dialog->handle(stroke);
    if (!dialog_ && !dialog->is_closed()) dialog_ = std::move(dialog);
  } else if (!completions_.handle(stroke) && !run_command(stroke)) {
    edit(stroke);
  } else {
    is_typing_ = false;
  }
  tabs_.update();
  completions_.follow(*tabs_.current().file);
}

void CodeEditor::edit(const Keystroke& stroke) {
  if (stroke.is("backspace") && tabs_.remove_if_empty()) return;
  if (!keys_.handle(stroke, text(), tabs_.current().lines, text_area_.page_size())) return;
  text_area_.show_cursor();
  is_typing_ = !stroke.text.empty();
  if (is_typing_) realign_line(text(), stroke.text);
}

void CodeEditor::use_pause() {
  tabs_.update();
  if (std::exchange(is_typing_, false) && !dialog_ && !completions_.is_open()) {
    completions_.open(insight_, *tabs_.current().file, false);
  }
}

void CodeEditor::update_signature() {
  const std::optional<int> cursor = insight_.cursor_in(*tabs_.current().file);
  signature_ =
      cursor ? devtools::language::help_with_call(insight_.analysis(), *cursor) : std::nullopt;
}

void CodeEditor::step_preview() {
  const bool is_stale = previewed_version_ != document_.version() && insight_.is_current();
  if (is_stale) {
    previewed_version_ = document_.version();
    if (const Result<cart::Cart> cart = session_.read_cart()) {
      preview_.play(*cart, session_.snapshot());
    }
  }
  // A frozen preview still takes one frame, so that it shows the change.
  if (is_stale) preview_.step();
  if (is_stale || !is_preview_frozen_) preview_.step();
}

}  // namespace cantrip::studio
