#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "console/console.h"
#include "console/input/input_script.h"
#include "session/timeline/bookmarks.h"
#include "session/timeline/journal_host.h"
#include "session/timeline/key_states.h"

namespace cantrip::session {

// A console and its past. A position counts the steps since power-on.
//
// The past is a key state every few steps, the input of each step, and the host's answers. Since
// the console is deterministic, any position can be reached by loading the key state before it and
// repeating the steps from there, which prints and writes nothing. An edit, such as a code swap or
// a line at the prompt, cannot be repeated, so a key state is taken straight after it.
//
// An observer may interrupt a step. The console can then go back, and take the same step up again
// later. An edit in the middle of a step cuts it in two, and each part has a position of its own.
class Timeline {
 public:
  struct Options {
    bool keeps_past = false;                        // for rewind() and seek()
    bool keeps_script = false;                      // for input_script() and replay()
    bool has_memory_carts = false;                  // as in JournalHost
    int key_interval = KeyStates::smooth_interval;  // in steps, at least
  };

  enum class Event {
    failed,
    stopped,
    recovered,  // from an error
    restarted,  // by power_on() or replay(), so there is no past
    jumped,     // to a state that may hold older code
  };

  // `host` must outlive the timeline. Call power_on() before anything else.
  Timeline(console::Host& host, Options options)
      : host_(host, options.has_memory_carts), options_(options) {}

  // Starts a cart, and forgets the past. The console stays at its address.
  void power_on(cart::Cart cart, console::Settings settings);
  // Does the same, after which steps take the input so far in place of their own while
  // is_replaying(). The cart may differ, so this is new ground, and its output is not held back.
  void replay(cart::Cart cart, console::Settings settings);
  bool is_replaying() const { return replay_end_ != 0; }
  // Returns the frame that a replay would reach: the last that was begun before the cart ended.
  int64_t frames_played() const { return frames_played_; }

  // Starts to keep the past, if the options did not ask for that.
  void keep_past();
  // Takes the past of another timeline in place of its own, and goes to its end. The two consoles
  // must have been made alike. The other one is then fit only to be destroyed.
  Status take_past(Timeline& other);

  console::Console& console() { return *console_; }
  const console::Console& console() const { return *console_; }

  // Takes a new step, or goes on with one that was interrupted. Any future that seek() has left is
  // dropped.
  void step(const console::Input& input);
  // Takes a new step by Console::step_start_up(). All earlier steps must have been such.
  bool step_start_up();
  // Call it when the console has been changed other than by a step. That too drops the future.
  void note_edit();
  // Call this instead when the edit was the loading of a state.
  void note_jump();
  // Restarts the cart as its pause menu would. The past is kept.
  void restart_cart();
  // Takes the key state that an edit needs now, even if the cart is paused or has ended.
  void keep_edit();
  void drop_future();
  // Returns a number that changes with each edit, rewind and restart.
  int64_t revision() const { return revision_; }

  // Writes out what the cart has saved, unless it is in the past, whose saves are out of date.
  void flush_saves();
  // Calls `action`, which may do anything to the console, and then undoes that. The host hears
  // nothing of it.
  Status rehearse(const std::function<void()>& action);
  // Loads a state that was saved at this very moment, which is neither an edit nor a jump.
  Status restore(const std::vector<uint8_t>& state);

  int64_t position() const { return position_; }
  // These bound the positions that seek() can reach.
  int64_t begin() const { return keys_.empty() ? position_ : keys_.oldest_position(); }
  int64_t end() const { return end_; }
  // Returns the position from which the cart has ended for good, so that no code runs in any step.
  int64_t end_of_activity() const { return end_of_activity_; }
  // Returns the input that the step at this position was given.
  console::Input input_at(int64_t position) const;
  // Goes to a position, or as near as it can, and keeps the future.
  Status seek(int64_t position);
  // Repeats the step at this position, which must be before end(). An observer may interrupt it,
  // and must do so at its cut(). Afterwards, seek(position()) brings in any edit that followed it.
  void repeat_step();

  // Returns the position of the key state from which seek() would start.
  int64_t key_position(int64_t position) const { return keys_.latest_at(position); }

  bool is_mid_step() const { return is_mid_step_; }
  // Returns whether step() would take up a step that has been begun before.
  bool has_begun_next_step() const { return position_ == end_ && has_begun_last_step_; }
  // An observer says here how far the step has got, in a measure of its own. Each begins at 0.
  void set_progress(int64_t progress) { progress_ = progress; }
  int64_t progress() const { return progress_; }
  // Returns the progress at which an edit cut the step at this position short, if one did.
  std::optional<int64_t> cut() const;
  // Returns the bytes that the saved states take.
  size_t memory() const { return keys_.memory() + bookmarks_.memory(); }

  // Goes back by about this many steps of play, from key state to key state, and drops the future.
  Status rewind(int steps);
  int64_t steps_to_rewind() const { return keys_.reach(); }

  // Returns what has happened since the last call, each kind once.
  std::vector<Event> take_events();

  // Returns the input of each frame since power-on. It has no seed or date.
  const console::InputScript& input_script() const { return script_; }

 private:
  void start(cart::Cart cart, console::Settings settings, bool is_replay);
  console::Input next_replayed_input() const;
  void note_input(const console::Input& input);
  bool run_step(const console::Input& input, JournalHost::Mode mode);
  void take_key_state();
  Status load(int64_t position, const std::vector<uint8_t>& state);
  void watch_phase();
  void raise(Event event);

  JournalHost host_;
  Options options_;
  std::optional<console::Console> console_;

  int64_t position_ = 0;
  int64_t end_ = 0;
  int64_t end_of_activity_ = 0;
  bool is_mid_step_ = false;
  int64_t progress_ = 0;
  bool has_begun_last_step_ =
      false;  // the one at end_, so it has its input and part of its journal
  int64_t start_up_steps_ = 0;
  bool has_started_up_ = false;  // what Console::step_start_up() last returned
  int64_t revision_ = 0;

  KeyStates keys_;
  Bookmarks bookmarks_;
  std::map<int64_t, console::Input> inputs_;  // by position, where it is not what was held before
  // The positions of the key states that follow an edit, each with the cut() of the step before.
  std::map<int64_t, std::optional<int64_t>> edits_;
  bool has_unsaved_edit_ = false;
  bool awaits_edit_ = false;  // a repeated step has ended, and the edit after it is not yet loaded

  console::InputScript script_;
  int64_t frames_played_ = 0;
  int64_t replay_end_ = 0;  // the last frame to replay, or 0 outside a replay

  console::Phase last_phase_ = console::Phase::running;
  std::vector<Event> events_;
};

}  // namespace cantrip::session
