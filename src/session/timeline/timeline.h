#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "console/console.h"
#include "console/input/input_script.h"
#include "session/timeline/journal_host.h"
#include "session/timeline/key_states.h"

namespace cantrip::session {

// A console and its past. A position counts the steps since power-on.
//
// The past is a key state every few steps, the input of each step, and the host's answers. Since
// the console is deterministic, any position can be reached by loading the key state before it and
// repeating the steps from there, which prints and writes nothing. An edit, such as a code swap or
// a line at the prompt, cannot be repeated, so a key state is taken straight after it.
class Timeline {
 public:
  struct Options {
    bool keeps_past = false;        // for rewind() and seek()
    bool keeps_script = false;      // for input_script() and replay()
    bool has_memory_carts = false;  // as in JournalHost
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

  console::Console& console() { return *console_; }
  const console::Console& console() const { return *console_; }

  // Takes a new step. Any future that seek() has left is dropped.
  void step(const console::Input& input);
  // Call it when the console has been changed other than by a step. That too drops the future.
  void note_edit();
  // Call this instead when the edit was the loading of a state.
  void note_jump();
  // Restarts the cart as its pause menu would. The past is kept.
  void restart_cart();

  int64_t position() const { return position_; }
  // These bound the positions that seek() can reach.
  int64_t begin() const { return keys_.empty() ? position_ : keys_.oldest_position(); }
  int64_t end() const { return end_; }
  // Goes to a position, or as near as it can, and keeps the future.
  Status seek(int64_t position);
  // Repeats the step at this position, which must be before end(). An observer may interrupt it.
  Status repeat_step();

  // Goes back by about this many steps of play, from key state to key state, and drops the future.
  Status rewind(int steps);
  int64_t steps_to_rewind() const { return keys_.reach(); }

  // Returns what has happened since the last call, each kind once.
  std::vector<Event> take_events();

  // Returns the input of each frame since power-on. It has no seed or date.
  const console::InputScript& input_script() const { return script_; }

 private:
  void start(cart::Cart cart, console::Settings settings, bool is_replay);
  console::Input input_at(int64_t position) const;
  console::Input next_replayed_input() const;
  void note_input(const console::Input& input);
  void take_key_state();
  Status load(int64_t position, const std::vector<uint8_t>& state);
  void drop_future();
  void watch_phase();
  void raise(Event event);

  JournalHost host_;
  Options options_;
  std::optional<console::Console> console_;

  int64_t position_ = 0;
  int64_t end_ = 0;
  KeyStates keys_;
  std::map<int64_t, console::Input> inputs_;  // by position, where it is not what was held before
  std::set<int64_t> edits_;                   // the positions of key states that follow an edit
  bool has_unsaved_edit_ = false;

  console::InputScript script_;
  int64_t frames_played_ = 0;
  int64_t replay_end_ = 0;  // the last frame to replay, or 0 outside a replay

  console::Phase last_phase_ = console::Phase::running;
  std::vector<Event> events_;
};

}  // namespace cantrip::session
