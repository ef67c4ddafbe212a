#pragma once

#include <memory>
#include <optional>
#include <string>

#include "session/run_options.h"
#include "studio/code/code_editor.h"
#include "studio/editor/editor.h"

namespace cantrip::studio {

class GameScreen;
class Shell;

// The editors on one cart. They outlive their screen, so that nothing is lost while the cart is
// being played. What they do with the game is in editor_session_play.cpp.
class EditorSession final : private EditorWindow {
 public:
  // Edits the cart that `run` plays.
  static Result<std::shared_ptr<EditorSession>> open(Shell& shell, const session::RunOptions& run,
                                                     const std::optional<Original>& original);
  EditorSession(Shell& shell, session::RunOptions run, Document document);

  bool edits(const session::RunOptions& run) const;
  const session::RunOptions& options() const { return run_; }
  Editor& editor() { return editor_; }

  void show_code() override;
  void show_error_in_code(const Error& error);
  // The art editors count from 1, as their keys do.
  void show_art(int editor);
  // Returns the code editor, or null while an art editor is in front.
  CodeEditor* code_in_front() { return is_code_in_front_ ? &*code_editor_ : nullptr; }
  // Returns whether the code editor has been opened. If not, the writer may have another.
  bool has_shown_code() const { return code_editor_.has_value(); }

  bool save() { return editor_.save(); }
  Status save_as(const std::string& path);
  void open_file_menu() override;
  void set_label(const Picture& label);
  // Returns whether closing now would leave work unsaved that the user could save.
  bool should_ask();
  // Asks whether to save, discard or go on editing.
  void ask_to_close();
  // Puts unsaved work in the draft. A failure has been reported.
  Status suspend();

  // Returns the cart as it is in the editors, saved or not.
  Result<cart::Cart> read_cart();
  // Swaps that into the game, which goes on where it was. If there is none, it starts one.
  void play() override;
  void restart();
  // Returns the game that waits below the editors, stopped and with the newest code. If there is
  // none it starts one, which stops at its first statement, and returns null.
  GameScreen* stopped_game();
  // Call it on coming to the editors, with the game that waits below them, if any.
  void leave_game(GameScreen* game);
  // Returns where that game is, if a copy can go on from there.
  const std::optional<GameSnapshot>& snapshot() const { return snapshot_; }

 private:
  void notify(const std::string& message) override;
  void show_error(const Error& error) override;
  std::string clipboard() const override;
  Status set_clipboard(const std::string& text) override;
  std::string play_key() const override;
  void ask_for_name() override;
  void close() override;

  std::optional<cart::Cart> playable_cart();
  GameScreen* start_game(cart::Cart cart);

  Shell& shell_;
  session::RunOptions run_;
  Editor editor_;
  std::optional<CodeEditor> code_editor_;
  bool is_code_in_front_ = false;
  std::optional<GameSnapshot> snapshot_;
  std::optional<int64_t> debugged_version_;  // of the document, as the stopped game has it
};

}  // namespace cantrip::studio
