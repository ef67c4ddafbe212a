#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "console/console.h"
#include "devtools/shared/quiet_host.h"
#include "script/compiler.h"
#include "session/run_options.h"

namespace cantrip::studio {

// Where a game was when its writer left it for the editors.
struct GameSnapshot {
  cart::Cart cart;  // the one that it was powered on with
  std::vector<uint8_t> state;
};

// The game that runs beside the code. It is a copy, which has no input and saves nothing, and each
// change starts it again from the snapshot. So the real game keeps its place, and code that is half
// typed can do no lasting harm.
class Preview {
 public:
  Preview(const session::Platform& platform, const session::RunOptions& run);

  // With no snapshot, the cart starts from power-on. One that does not compile leaves the last one
  // running.
  void play(const cart::Cart& cart, const std::optional<GameSnapshot>& snapshot);
  void step();

  const Picture& picture() const { return picture_; }
  // Returns the error that the copy has run into, or null.
  const Error* error() const;
  // Returns the first change that would need a restart to be seen, or null.
  const Error* left_out() const { return left_out_.empty() ? nullptr : left_out_.data(); }

 private:
  bool swap_into(const GameSnapshot& snapshot, const cart::Cart& cart,
                 const script::SharedProgram& program);
  void power_on(const cart::Cart& cart);

  const session::Platform& platform_;
  std::string root_;
  console::Settings settings_;
  std::unique_ptr<devtools::QuietHost> host_;
  std::optional<console::Console> console_;
  std::vector<Error> left_out_;
  Picture picture_{};
};

}  // namespace cantrip::studio
