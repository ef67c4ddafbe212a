#include "studio/editor/editor_screen.h"

#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/overlay.h"

namespace cantrip::studio {

std::span<const int16_t> EditorScreen::step(const Activity& activity) {
  Editor& editor = editor_session_->editor();
  if (CodeEditor* code = editor_session_->code_in_front()) {
    editor.step_unseen();
    code->step(activity);
    return {};
  }
  editor.step(activity.input);
  return editor.samples();
}

void EditorScreen::draw(View& view) const {
  const Editor& editor = editor_session_->editor();
  const Document& document = editor.document();
  view.title = session::format_text("{}{} - editors", document.unsaved() ? "*" : "",
                                    session::file_name_of(document.path()));
  const CodeEditor* code = editor_session_->code_in_front();
  if (code != nullptr && code->has_drawn()) return code->draw(view);
  view.picture = editor.picture();
  if (editor.error()) {
    draw_error(view.picture, *editor.error(),
               "this is a fault in cantrip. edit the cart again to get your work back");
  }
}

bool EditorScreen::handle(Hotkey hotkey) {
  if (hotkey == Hotkey::edit) editor_session_->play();
  if (hotkey == Hotkey::restart) editor_session_->restart();
  // The editors read the other two keys themselves.
  return hotkey == Hotkey::edit || hotkey == Hotkey::restart || hotkey == Hotkey::help ||
         hotkey == Hotkey::escape;
}

}  // namespace cantrip::studio
