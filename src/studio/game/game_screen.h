#pragma once

#include <map>
#include <memory>
#include <optional>

#include "devtools/watch/watcher.h"
#include "session/platform/file_system.h"
#include "session/session.h"
#include "studio/game/game_host.h"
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
  int current_slot() const { return slot_; }
  const StateSlots& slots() const { return *slots_; }

  const session::RunOptions& options() const { return run_; }
  console::Console& console() { return *console_; }
  // From now on the cart is the one in the editors, saved or not.
  void attach(std::shared_ptr<EditorSession> editors);
  // Swaps in what has been changed in the editors, before the next step.
  void take_edits() { watcher_->read_soon(); }

 private:
  // What the screen does with a step. It follows from the keys, the prompt and the timeline.
  enum class Mode { playing, frozen, fast, rewinding, replaying, prompt };

  GameScreen(Shell& shell, const session::RunOptions& run);

  Mode mode_for(const Activity& activity) const;
  void advance(const console::Input& input);
  void advance_frame(const console::Input& input);
  void handle_events();
  void handle(session::Timeline::Event event);
  void leave_ended_cart(const console::Input& input);

  void stamp_sources();
  void restart();
  // Returns whether play may go somewhere that input alone does not lead. If not, it tells the
  // user.
  bool may_jump();
  void open_slots();
  void announce(const Result<std::string>& capture);

  std::string ended_hint() const;
  std::string badge() const;

  // These serve the cart's writer, and are in game_screen_tools.cpp.
  void watch();
  void adopt(const devtools::Watcher::Reload& reload);
  bool handle_watch_hotkey(Hotkey hotkey);
  void notify(const std::string& message);
  void open_prompt(const std::string& hint);
  bool toggle_prompt();
  void step_prompt(const Activity& activity);
  bool is_at_prompt() const { return prompt_ && prompt_->is_open(); }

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
  std::optional<devtools::Watcher> watcher_;
  std::shared_ptr<EditorSession> editors_;
  std::optional<PromptPanel> prompt_;  // an exported game has none

  Mode mode_ = Mode::playing;
  bool frozen_ = false;  // the user's choice, which outlasts the other modes
  bool has_reported_error_ = false;
  int frames_to_step_ = 0;
  std::optional<LoadMeter> meter_;
  bool pause_held_ = false;
};

}  // namespace cantrip::studio
