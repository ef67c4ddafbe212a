#pragma once

#include <optional>
#include <string>

#include "console/console.h"
#include "studio/screen.h"

namespace cantrip::studio {

class Shell;

// A call of host(name, ...) by a system program.
struct Request {
  const PlainValues& values;

  bool is(std::string_view name) const;
  // The argument after the name, counted from 0; 0 if it is not a number.
  int number(size_t index) const;
};

inline PlainValue to_lua(int64_t number) { return Fixed::from_int(number); }

// A screen that is a program from runtime/system, in a console of its own. Any player's buttons
// work it, and pause chooses like O.
class SystemScreen : public Screen, private Host {
 public:
  std::span<const int16_t> step(const Activity& activity) override;
  void draw(View& view) const override;
  bool handle(Hotkey hotkey) override;

 protected:
  // `own_hotkey` closes it again, as do escape and host("close").
  SystemScreen(Shell& shell, const std::string& program, Hotkey own_hotkey);

  virtual PlainValues answer(const Request& request) = 0;
  // Shows a picture for this frame, where arguments 1-3 of `request` say: x, y and size.
  // The answer says whether there was one.
  PlainValues show(std::shared_ptr<const Picture> picture, const Request& request);

  Shell& shell() const { return shell_; }

 private:
  PlainValues serve(const PlainValues& values) override;
  void close();

  Shell& shell_;
  Hotkey own_hotkey_;
  std::optional<Console> console_;
  std::optional<Error> error_;
  std::vector<Inset> insets_;
};

}  // namespace cantrip::studio
