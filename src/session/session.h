#pragma once

#include <functional>
#include <memory>

#include "base/result.h"
#include "console/console.h"
#include "session/captures.h"
#include "session/platform/platform.h"
#include "session/run_options.h"
#include "session/timeline/timeline.h"

namespace cantrip::session {

// One run of a cart, with or without a window: the console, its host, and all that the flags of
// `cantrip run` ask for.
//
//   auto session = Session::open(platform, options, window);
//   while (!session->over()) session->step(live_input);
//   return session->finish();
class Session {
 public:
  // `window` gets the calls that only a window can handle: warnings, the clipboard, the menu's
  // options, dropped files (serial channels 0x800 and 0x802), and each extcmd() that is not a
  // capture. It must outlive the session. A cart with a syntax error opens with its console already
  // failed.
  static Result<Session> open(const Platform& platform, const RunOptions& options,
                              console::Host& window);
  // This form is for a cart that is not a file, such as one that is built in.
  static Result<Session> open(const Platform& platform, const RunOptions& options,
                              console::Host& window, cart::Cart cart);

  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  ~Session();

  // Advances a sixtieth of a second. An input script can override `live`. After a rewind, a
  // recording goes on from the earlier frame.
  void step(const console::Input& live = {});

  // Puts what the cart has saved on disk now, as when no step will follow for a while.
  Status flush();

  // Returns whether the run is over: --frames have been run, the user has pressed Ctrl-C, or a
  // headless run's cart has ended. Under --watch, a cart ends the run only by shutting down.
  bool over() const;
  // Writes saves, recordings and whatever else was asked for; call it once. The result is the
  // cart's error if it has failed, else a write that has. Any other failures are reported here.
  Status finish();

  // Reads the cart that the run began with again, for --watch.
  Result<cart::Cart> read_first_cart();
  // Makes that take the cart from `reader` in place of its file, as the editors need.
  using CartReader = std::function<Result<cart::Cart>()>;
  void read_first_cart_with(CartReader reader);
  // Powers on again with this cart and the same seed. The console stays at its address.
  void restart_with(cart::Cart cart);
  // Powers on again likewise. Steps then repeat the recorded input and ignore the live one, while
  // is_replaying().
  void replay_with(cart::Cart cart);
  bool is_replaying() const;

  // Returns the frame of the last line of --input, or 0.
  int64_t last_scripted_frame() const;
  const Platform& platform() const;
  const RunOptions& options() const;
  console::Console& console();
  Timeline& timeline();
  Captures& captures();
  // Returns null unless the run has both -x and --write-carts.
  ScriptFolder* script_folder();

 private:
  struct Parts;
  explicit Session(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

// Lays the files of --sprites and --map over a cart's own.
Status import_run_assets(const Platform& platform, const RunOptions& options, cart::Cart& cart);

// Stands in for the window in a headless run. It accepts a title, so that a cart which sets one
// draws no warning.
class NoWindow : public console::Host {
 public:
  Status command(const std::string& name, const script::PlainValues& arguments) override {
    return name == "set_title" ? Status{} : console::Host::command(name, arguments);
  }
};

// Runs a session with no window from start to finish. `step` is called until it is over.
Status run_headless(
    const Platform& platform, const RunOptions& options,
    const std::function<void(Session&)>& step = [](Session& session) { session.step(); });

}  // namespace cantrip::session
