#pragma once

#include <optional>
#include <string>
#include <vector>

#include "devtools/watch/file_watch.h"
#include "script/compiler.h"
#include "session/platform/platform.h"
#include "session/session.h"

namespace cantrip::devtools {

// The watcher is behind `cantrip run --watch`. It brings a cart's files into its session whenever
// they are saved, and reports on standard error.
class Watcher {
 public:
  struct Reload {
    std::string summary;          // such as "swapped code; 812 tokens"
    std::vector<Error> left_out;  // changes that a swap could not bring in
    bool powered_on = false;      // the console is new, so earlier states are of another cart
  };

  explicit Watcher(session::Session& session);

  // This is called before each step. It returns something after a reload, or for a new error().
  std::optional<Result<Reload>> poll();
  // Makes the next poll() read the cart, although no file has changed.
  void read_soon() { steps_to_retry_ = 1; }
  // Gives the newest code and art to a console that has been taken back to an older state.
  void catch_up();
  // Starts the newest cart afresh, or plays the input so far again.
  Reload start_again(session::CodeChange how);
  // Takes the steps of a replay for as long as a window can spare. Returns whether there were any.
  bool replay_for_a_while();

  // Returns why the files as they now are cannot be run. The older code goes on meanwhile.
  const std::optional<Error>& error() const { return error_; }

  session::CodeChange on_code_change;

 private:
  bool is_due();
  Status read();
  void watch_files_of(const cart::Cart& cart);
  Reload apply(const std::string& changed);
  std::optional<Reload> swap(const std::string& changed);
  Reload announce(Reload reload) const;

  session::Session& session_;
  console::Console& console_;
  FileWatch files_{session_.platform().fs};
  cart::Cart newest_;              // the running cart as last saved; load() may have chosen it
  script::SharedProgram program_;  // the code of `newest_`, once it has been read again
  std::optional<Error> error_;
  int steps_to_retry_ = 0;
  // The run, as Inspector::run_number() counts them, that lacks a change to its start-up.
  std::optional<uint32_t> run_needing_restart_;
};

// Runs as run_headless() does, but in real time, and on through the cart's errors.
Status watch_headless(const session::Platform& platform, const session::RunOptions& options);

}  // namespace cantrip::devtools
