#pragma once

#include <memory>
#include <string>

#include "session/run_options.h"
#include "studio/editor/editor.h"

namespace cantrip::studio {

class Shell;

// The editors on one cart. They outlive their screen, so that nothing is lost while the cart is
// being played.
class EditorSession final : private EditorWindow {
 public:
  // Edits the cart whose sprites, map and sound `run` plays.
  static Result<std::shared_ptr<EditorSession>> open(Shell& shell, const session::RunOptions& run);
  EditorSession(Shell& shell, session::RunOptions run, Document document);

  bool edits(const session::RunOptions& run) const;
  // Returns whether closing now would leave work unsaved that the user could save.
  bool should_ask();
  Editor& editor() { return editor_; }
  // Puts unsaved work in the draft. A failure has been reported.
  Status suspend();

  // Plays the cart as it is in the editors, saved or not.
  void play() override;

 private:
  void notify(const std::string& message) override;
  void show_error(const Error& error) override;
  std::string clipboard() const override;
  Status set_clipboard(const std::string& text) override;
  std::string play_key() const override;
  void close() override;

  Shell& shell_;
  session::RunOptions run_;
  Editor editor_;
};

}  // namespace cantrip::studio
