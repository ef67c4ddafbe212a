#include "studio/editor/editor_screen.h"

#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/overlay.h"

namespace cantrip::studio {

std::span<const int16_t> EditorScreen::step(const Activity& activity) {
  Editor& editor = editor_session_->editor();
  editor.step(activity.input);
  return editor.samples();
}

void EditorScreen::draw(View& view) const {
  const Editor& editor = editor_session_->editor();
  const Document& document = editor.document();
  view.picture = editor.picture();
  view.title = session::format_text("{}{} - editors", document.unsaved() ? "*" : "",
                                    session::file_name_of(document.path()));
  if (editor.error()) {
    draw_error(view.picture, *editor.error(),
               "this is a fault in cantrip. edit the cart again to get your work back");
  }
}

bool EditorScreen::handle(Hotkey hotkey) {
  if (hotkey == Hotkey::edit || hotkey == Hotkey::restart) {
    editor_session_->play();
    return true;
  }
  // The editors read these keys themselves.
  return hotkey == Hotkey::help || hotkey == Hotkey::escape;
}

}  // namespace cantrip::studio
