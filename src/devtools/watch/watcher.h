#pragma once

#include <optional>
#include <string>
#include <vector>

#include "devtools/watch/file_watch.h"
#include "script/compiler.h"
#include "session/platform/platform.h"
#include "session/session.h"

namespace cantrip {

// `cantrip run --watch`: brings a cart's files into its session whenever they are saved, and
// reports on standard error.
class Watcher {
 public:
  struct Reload {
    std::string summary;          // such as "swapped code; 812 tokens"
    std::vector<Error> left_out;  // changes that a swap could not bring in
    bool powered_on = false;      // so earlier states are of another cart
  };

  explicit Watcher(Session& session);

  // Call it before each step. It has news when there has been a reload, or there is a new error().
  std::optional<Result<Reload>> poll();
  // Gives the newest code and art to a console that has been taken back to an older state.
  void catch_up();
  // Starts the newest cart afresh, or plays the input so far again.
  Reload start_again(CodeChange how);
  // Takes the steps of a replay for as long as a window can spare. Returns whether there were any.
  bool replay_for_a_while();

  // Why the files as they now are cannot be run. The older code goes on meanwhile.
  const std::optional<Error>& error() const { return error_; }

  CodeChange on_code_change;

 private:
  bool is_due();
  Status read();
  void watch_files_of(const Cart& cart);
  Reload apply(const std::string& changed);
  std::optional<Reload> swap();
  Reload announce(Reload reload) const;

  Session& session_;
  Console& console_;
  FileWatch files_{session_.platform().fs};
  Cart newest_;            // of the cart that is running, which may not be the first
  SharedProgram program_;  // of `newest_`, once it has been read again
  std::optional<Error> error_;
  int steps_to_retry_ = 0;
};

// As run_headless(), but in real time, and on through the cart's errors.
Status watch_headless(const Platform& platform, const RunOptions& options);

}  // namespace cantrip
