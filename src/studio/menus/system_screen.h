#pragma once

#include <optional>
#include <string>

#include "console/console.h"
#include "script/call_table.h"
#include "studio/screen.h"

namespace cantrip::studio {

class Shell;

// A screen that is a program from runtime/system, in a console of its own. Any player's buttons
// work it, and pause chooses like O.
class SystemScreen : public Screen, private console::Host {
 public:
  std::span<const int16_t> step(const Activity& activity) override;
  void draw(View& view) const override;
  bool handle(Hotkey hotkey) override;

 protected:
  // `own_hotkey` closes it again, as do escape and host("close").
  SystemScreen(Shell& shell, const std::string& program, Hotkey own_hotkey);

  // A screen adds the functions that its program calls with host().
  script::CallTable& calls() { return calls_; }
  // Shows a picture for this frame, and returns whether there was one.
  bool show(std::shared_ptr<const Picture> picture, int x, int y, int size);

  Shell& shell() const { return shell_; }

 private:
  Result<script::PlainValues> serve(const script::PlainValues& request) override {
    return calls_.call(request);
  }
  void close();

  Shell& shell_;
  Hotkey own_hotkey_;
  script::CallTable calls_;
  std::optional<console::Console> console_;
  std::optional<Error> error_;
  std::vector<Inset> insets_;
};

}  // namespace cantrip::studio
