#pragma once

#include <memory>

#include "devtools/dap/debuggee.h"
#include "session/platform/platform.h"
#include "session/run_options.h"

namespace cantrip::devtools::dap {

// The server speaks the Debug Adapter Protocol on standard input and output, for one Debugger. It
// has one thread, and looks for requests between the cart's steps.
//
//   while (server.serve_without_window()) {
//     open a window, and call server.use_window(its host);
//     until the user closes it or server.debuggee() is null: server.step(live_input);
//     server.end_window({});
//   }
class Server {
 public:
  // Each launch begins from `defaults`, which come from the command line.
  Server(const session::Platform& platform, session::RunOptions defaults);
  ~Server();

  // Serves until the client leaves, and returns false, or until a launch needs a window.
  bool serve_without_window();
  // Returns the launch that waits for a window.
  const Launch& launch() const;
  // Goes on with that launch. `window` must last until end_window().
  void use_window(console::Host& window);
  // Ends the cart's run, or fails its launch if the window could not be opened.
  void end_window(const Status& opened);

  // Answers the requests that have come, and then steps the cart.
  void step(const console::Input& input);
  // Returns null before the launch, and once the run has ended.
  Debuggee* debuggee();
  // Returns the platform for all else that runs, whose terminal leads to the editor's console.
  const session::Platform& platform() const;

 private:
  class Connection;  // It keeps the JSON library out of this header.

  std::unique_ptr<Connection> connection_;
};

}  // namespace cantrip::devtools::dap
