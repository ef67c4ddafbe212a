#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "studio/code/completion_list.h"
#include "studio/code/dialog.h"
#include "studio/code/insight.h"
#include "studio/code/preview.h"
#include "studio/code/search.h"
#include "studio/code/tabs.h"
#include "studio/code/text_area.h"
#include "studio/debug/inspector_tree.h"
#include "studio/widgets.h"

namespace cantrip::studio {

class EditorSession;
class GameScreen;
class Shell;

// The code editor. This class joins its parts together, and has four files:
//
//   code_editor.cpp           takes a step, and routes its keys
//   code_editor_commands.cpp  lists the commands with their keys, and carries them out
//   code_editor_debug.cpp     works the debugger, and shows a game that it has stopped
//   code_editor_view.cpp      lays the panel out, and draws the bars around the text
class CodeEditor {
 public:
  // Both must outlive the editor.
  CodeEditor(Shell& shell, EditorSession& session);

  void step(const Activity& activity);
  void draw(View& view) const;
  bool has_drawn() const { return !widgets_.panel().canvas.pixels.empty(); }

  // Call it on coming from the game.
  void leave_game();
  // Whoever was playing when the game failed is still pressing its keys.
  void ignore_keys_for_a_moment() { steps_to_ignore_keys_ = console::steps_per_second / 2; }
  // Goes to the line of an error, and shows the message until the code is changed.
  void show_error(const Error& error);
  // Asks whether to save, discard or go on editing.
  void ask_to_close();

 private:
  struct Command {
    std::string_view key;  // as in the settings file, and perhaps after "shift+"
    std::string_view help;
    void (*run)(CodeEditor& editor);
  };

  // An error of the game's, which is about the code as it was at `version`.
  struct Failure {
    Error error;
    int64_t version = 0;
  };

  TextDocument& text() const { return tabs_.current().text(); }
  void handle(const Keystroke& stroke);
  void edit(const Keystroke& stroke);
  void use_pause();
  void update_signature();
  void step_preview();

  static std::span<const Command> commands();
  bool run_command(const Keystroke& stroke);
  void jump_to(const CodeSpot& spot);
  void ask_for_line();
  void go_back();
  void go_to_definition();
  void go_to_function(Direction direction);
  void go_to_problem();
  void open_search(bool replaces);
  void find_again(Direction direction);
  void show_help();
  void list_commands();
  void list_functions();
  void list_glyphs();
  void list_fixes();
  void toggle_capitals();

  // Returns the game if it is stopped in the debugger, and the writer has not put that away.
  GameScreen* debugged_game() const;
  DebugSetup& debug_setup() const;
  void follow_debugger();
  void find_stop(DebugSession& debugging);
  void follow_breakpoints();
  void go(debug::Move move, debug::Direction direction);
  void toggle_breakpoint(int line);
  void edit_breakpoint();
  void ask_for_trigger(const Place& line, const std::string& typed);
  void ask_about_word(std::string_view question);
  void open_prompt(std::string_view line);
  void escape();
  void run_debug_bar(Rect bar, DebugSession& debugging);
  void run_timeline(Rect area, DebugSession& debugging);
  void run_debugger(Rect& area, DebugSession& debugging);
  void mark_debugger(Decorations& marks) const;

  void run_panel(Rect area);
  void run_top_bar(Rect bar);
  void run_tab_bar(Rect bar);
  void run_game(Rect& area);
  void run_messages(Rect& area);
  void draw_signature(Rect row);
  void run_status_bar(Rect bar);
  Decorations decorations() const;
  const Insight::Diagnostic* diagnostic_at_cursor() const;
  const Error* runtime_error() const;

  Shell& shell_;
  EditorSession& session_;
  Document& document_;
  Tabs tabs_;
  Insight insight_;
  TextKeys keys_;
  Widgets widgets_;
  TextArea text_area_;
  CompletionList completions_;
  std::unique_ptr<Dialog> dialog_;

  std::string searched_;
  std::vector<CodeSpot> jumps_;  // where each began
  std::optional<devtools::language::SignatureHelp> signature_;
  bool is_typing_ = false;  // the last keystroke typed text, and no pause has used that yet
  std::optional<Failure> failure_;
  int steps_to_ignore_keys_ = 0;

  Preview preview_;
  std::optional<int64_t> previewed_version_;
  bool is_preview_frozen_ = false;

  InspectorTree inspector_;
  bool hides_debugger_ = false;
  int64_t followed_version_ = -1;        // of the debugger
  std::optional<debug::Location> stop_;  // where its chosen call is, or the nearest with a tab
  std::string line_elsewhere_;           // the chosen call's place and code, if no tab has them
  int64_t version_at_stop_ = -1;         // of the document
  // The text of each file that has breakpoints, as it was when they were last placed.
  std::map<std::string, DebugSetup::Text> marked_texts_;
};

}  // namespace cantrip::studio
