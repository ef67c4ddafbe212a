#include "studio/editor/editor_session.h"

#include <map>
#include <utility>

#include "studio/editor/palette_probe.h"
#include "studio/files/file_menu.h"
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

DebugSetup::Text text_of(const CodeFile& file) { return {file.text().text(), file.first_line()}; }

}  // namespace

Result<std::shared_ptr<EditorSession>> EditorSession::open(
    Shell& shell, const session::RunOptions& run, const std::optional<Original>& original) {
  Result<Document> document = Document::open(
      shell.platform(), CartPaths{run.cart, run.assets, run.root}, shell.data_folder(), original);
  if (!document) return document.error();
  return std::make_shared<EditorSession>(shell, repeatable(run), std::move(*document));
}

EditorSession::EditorSession(Shell& shell, session::RunOptions run, Document document)
    : shell_(shell), run_(std::move(run)), editor_(std::move(document), *this) {
  if (const auto palette = probe_display_palette(shell.platform(), run_)) {
    editor_.set_display_palette(*palette);
  }
}

bool EditorSession::edits(const session::RunOptions& run) const {
  return shell_.platform().fs.real_path(run.cart) == shell_.platform().fs.real_path(run_.cart);
}

void EditorSession::show_code() {
  if (shell_.desktop().has_own_tools()) return shell_.desktop().show_tool(Desktop::Tool::code);
  if (!code_editor_) code_editor_.emplace(shell_, *this);
  is_code_in_front_ = true;
}

void EditorSession::show_art(int editor) {
  editor_.show(editor);
  is_code_in_front_ = false;
  // The key or the click that chose the editor must not act in it too.
  shell_.controls().ignore_held();
}

Status EditorSession::save_as(const std::string& path) {
  Document& document = editor_.document();
  document.update_includes();
  std::map<std::string, DebugSetup::Text> originals;
  for (const CodeFile* file : document.cart_files()) originals[file->path()] = text_of(*file);
  if (Status saved = document.save_as(path); !saved) return saved;

  const CodeFile& copy = *document.code_files().front();
  if (!originals.contains(copy.path())) {
    DebugSetup& setup = shell_.debug_setup(path) = shell_.debug_setup(run_.cart);
    for (const auto& [file, text] : originals) {
      setup.follow_copy(file, text, copy.path(), text_of(copy));
    }
  }
  run_.cart = path;
  if (document.assets_path().empty()) run_.assets.clear();
  return {};
}

void EditorSession::open_file_menu() {
  if (shell_.desktop().has_own_tools()) return shell_.desktop().show_tool(Desktop::Tool::files);
  shell_.ask(file_menu(shell_));
}

void EditorSession::ask_for_name() { shell_.ask(ask_to_save_as(shell_)); }

void EditorSession::set_label(const Picture& label) {
  editor_.document().set_label(label);
  shell_.check(editor_.document().update_draft());
}

// The editors do not follow the file while the cart is being played, so this looks for lost work
// first.
bool EditorSession::should_ask() {
  editor_.recover_saved_work();
  return editor_.document().unsaved() && !editor_.error();
}

void EditorSession::ask_to_close() {
  if (CodeEditor* code = code_in_front()) return code->ask_to_close();
  editor_.ask_to_close();
}

Status EditorSession::suspend() {
  Status kept = editor_.suspend();
  shell_.check(kept);
  return kept;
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
