#include "studio/editor/editor_session.h"

#include <utility>

#include "studio/shell.h"

namespace cantrip::studio {
namespace {

// Returns `run` without the flags that describe a single run, such as its recordings, and with
// --watch on.
session::RunOptions repeatable(const session::RunOptions& run) {
  return {.cart = run.cart,
          .assets = run.assets,
          .sprites = run.sprites,
          .map = run.map,
          .root = run.root,
          .data_dir = run.data_dir,
          .watch = run.watch.value_or(session::CodeChange::swap),
          .seed = run.seed,
          .parameter = run.parameter,
          .cpu_scale = run.cpu_scale};
}

}  // namespace

Result<std::shared_ptr<EditorSession>> EditorSession::open(Shell& shell,
                                                           const session::RunOptions& run) {
  Result<Document> document = Document::open(
      shell.platform(), CartPaths{run.cart, run.assets, run.root}, shell.data_folder());
  if (!document) return document.error();
  return std::make_shared<EditorSession>(shell, repeatable(run), std::move(*document));
}

EditorSession::EditorSession(Shell& shell, session::RunOptions run, Document document)
    : shell_(shell), run_(std::move(run)), editor_(std::move(document), *this) {}

bool EditorSession::edits(const session::RunOptions& run) const {
  return shell_.platform().fs.real_path(run.cart) == shell_.platform().fs.real_path(run_.cart);
}

// The editors do not follow the file while the cart is being played, so this looks for lost work
// first.
bool EditorSession::should_ask() {
  editor_.recover_saved_work();
  return editor_.document().unsaved() && !editor_.error();
}

Status EditorSession::suspend() {
  Status kept = editor_.suspend();
  shell_.check(kept);
  return kept;
}

void EditorSession::play() {
  const Document& document = editor_.document();
  if (!document.exists()) return notify("save the cart first, with ctrl+s");
  if (!suspend()) return;
  session::RunOptions run = run_;
  if (document.unsaved()) run.assets = document.draft();
  shell_.check(shell_.play(run));
}

void EditorSession::notify(const std::string& message) { shell_.notify(message); }

void EditorSession::show_error(const Error& error) { shell_.check(error); }

std::string EditorSession::clipboard() const { return shell_.desktop().clipboard(); }

Status EditorSession::set_clipboard(const std::string& text) {
  return shell_.desktop().set_clipboard(text);
}

std::string EditorSession::play_key() const { return shell_.key_for(Hotkey::edit); }

void EditorSession::close() { shell_.quit(); }

}  // namespace cantrip::studio
