#pragma once

#include <map>
#include <memory>
#include <optional>

#include "devtools/watch/watcher.h"
#include "session/platform/file_system.h"
#include "session/session.h"
#include "studio/game/game_host.h"
#include "studio/game/missing_parts.h"
#include "studio/game/prompt_panel.h"
#include "studio/game/state_slots.h"
#include "studio/overlay.h"
#include "studio/screen.h"

namespace cantrip::studio {

class EditorSession;

// A view of a session's Timeline, with the hotkeys that move along it: rewind, freeze, step and
// fast-forward.
class GameScreen final : public Screen {
 public:
  // Plays `cart` if there is one, else the file that `run` names.
  static Result<std::unique_ptr<GameScreen>> open(Shell& shell, const session::RunOptions& run,
                                                  std::optional<cart::Cart> cart);
  // Stands where a test of the file that `run` names has ended.
  static Result<std::unique_ptr<GameScreen>> open_test(Shell& shell, const session::RunOptions& run,
                                                       const std::string& name);

  std::span<const int16_t> step(const Activity& activity) override;
  void draw(View& view) const override;
  bool handle(Hotkey hotkey) override;
  bool take_dropped_file(const std::string& path) override;
  bool reads_keyboard() const override;
  void suspend() override;
  Status finish() override;

  // Each makes `slot` the one that the hotkeys use, and tells the user how it went.
  bool save(int slot);
  bool load(int slot);
  // Takes back the last save over a slot, or the last load. Returns whether the game has moved.
  bool undo();
  // Returns a few words for what that would do, or none if there is nothing to undo.
  std::string next_undo() const;
  // Has the game offer, as it starts, to go on from where it was last left.
  void look_for_place() { looks_for_place_ = true; }
  bool can_go_on() const { return !earlier_place_.empty(); }
  bool go_on();
  int current_slot() const { return slot_; }
  const StateSlots& slots() const { return *slots_; }

  const session::RunOptions& options() const { return run_; }
  console::Console& console() { return *console_; }
  // Returns why the newest code cannot run, or else the game's own error, or null.
  const Error* error() const;
  // From now on the cart is the one in the editors, saved or not.
  void attach(std::shared_ptr<EditorSession> editors);
  // Swaps in what has been changed in the editors.
  void take_edits();
  // Lets the game play on, if it can.
  void resume();

  // The code editor works the debugger through these, while the game waits below it.
  DebugSession& debugging() { return *debugging_; }
  PromptPanel& prompt() { return *prompt_; }
  bool is_at_prompt() const { return prompt_ && prompt_->is_open(); }
  void open_prompt(const std::string& hint = {});
  void step_unseen();
  // Makes the game stop at once if it has been played, and otherwise where there is code to see.
  void start_debugging(bool has_been_played);

 private:
  // What the screen does with a step. It follows from the keys, the prompt and the timeline.
  enum class Mode { playing, frozen, fast, rewinding, replaying, prompt };

  struct Undo {
    int slot = 0;       // that was saved over, or 0 for a load
    std::string state;  // what the slot or the console held before
  };

  GameScreen(Shell& shell, const session::RunOptions& run);

  void start(session::Session session);
  Mode mode_for(const Activity& activity) const;
  void advance(const console::Input& input);
  void advance_frame(const console::Input& input);
  void handle_events();
  void handle(session::Timeline::Event event);
  void leave_ended_cart(const console::Input& input);
  // Returns whether it has asked.
  bool ask_about_missing_part();

  void stamp_sources();
  void restart();
  // Returns whether play may go somewhere that input alone does not lead. If not, it tells the
  // user.
  bool may_jump();
  void open_slots();
  void announce(const Result<std::string>& capture);

  std::string ended_hint() const;
  std::string badge() const;

  // These are in game_screen_states.cpp.
  bool jump(const Status& loaded);
  void add_undo(Undo undo);
  std::string undo_hint() const;
  // Returns whether the cart is only being played, and neither edited nor watched.
  bool is_for_player() const;
  std::string place_path() const;
  void offer_place();
  void note_play(console::Phase before);
  void keep_place();

  // These serve the cart's writer, and are in game_screen_tools.cpp.
  void watch();
  void adopt(const devtools::Watcher::Reload& reload);
  bool handle_watch_hotkey(Hotkey hotkey);
  void notify(const std::string& message);
  void show_stop();
  void show_log();
  bool escapes_to_library();
  bool toggle_prompt();
  void step_prompt(const Activity& activity);

  Shell& shell_;
  session::RunOptions run_;
  std::map<std::string, session::FileStamp>
      sources_;  // the cart's files, as they were when it was read
  GameHost host_;
  std::optional<session::Session> session_;
  console::Console* console_ = nullptr;    // the session's
  session::Timeline* timeline_ = nullptr;  // likewise
  std::optional<StateSlots> slots_;
  int slot_ = 1;
  std::vector<Undo> undos_;
  std::optional<devtools::Watcher> watcher_;
  std::shared_ptr<EditorSession> editors_;
  std::optional<DebugSession> debugging_;
  std::optional<PromptPanel> prompt_;  // an exported game has none

  Mode mode_ = Mode::playing;
  bool frozen_ = false;         // the user's choice, which outlasts the other modes
  std::string reported_error_;  // since the cart last started or played on from one
  int frames_to_step_ = 0;
  std::optional<LoadMeter> meter_;
  bool pause_held_ = false;
  MissingParts missing_parts_;
  std::optional<console::Input> input_to_repeat_;  // of a step that is taken again after a download

  bool looks_for_place_ = false;
  std::string earlier_place_;  // the state in which an earlier run left the game, until it is used
  std::vector<uint8_t> state_at_pause_;
  int64_t kept_position_ = -1;  // the timeline's, when the place was last written
  int64_t steps_played_ = 0;
  int64_t seconds_counted_ = 0;  // of those, in the library
};

}  // namespace cantrip::studio
