#pragma once

#include "devtools/dap/server.h"
#include "studio/game/game_host.h"
#include "studio/screen.h"

namespace cantrip::studio {

// The game's window under `cantrip dap`. The editor is the debugger's face, so this only plays the
// cart, shows where it has stopped, and takes a click on a pixel. Requests are answered in its
// steps, so no other screen may cover it.
class AdapterScreen final : public Screen {
 public:
  // The server must have a launch that waits for a window.
  AdapterScreen(Shell& shell, devtools::dap::Server& server);

  std::span<const int16_t> step(const Activity& activity) override;
  void draw(View& view) const override;
  bool handle(Hotkey hotkey) override;
  bool reads_keyboard() const override;
  Status finish() override;

 private:
  bool is_playing() const;

  Shell& shell_;
  devtools::dap::Server& server_;
  GameHost host_;
  bool has_launched_ = false;
  bool is_mouse_held_ = false;
};

}  // namespace cantrip::studio
