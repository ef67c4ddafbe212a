#include "studio/code/preview.h"

#include <tuple>
#include <utility>

#include "base/p8scii.h"
#include "console/code_patcher.h"
#include "devtools/watch/swap.h"

namespace cantrip::studio {

Preview::Preview(const session::Platform& platform, const session::RunOptions& run)
    : platform_(platform),
      root_(run.root),
      settings_{run.seed.value_or(Fixed{}), utf8_to_p8scii(run.parameter), run.cpu_scale} {}

void Preview::play(const cart::Cart& cart, const std::optional<GameSnapshot>& snapshot) {
  const Result<script::SharedProgram> program = script::compile(cart.source);
  if (!program) return;
  left_out_.clear();
  if (!snapshot || !swap_into(*snapshot, cart, *program)) power_on(cart);
}

bool Preview::swap_into(const GameSnapshot& snapshot, const cart::Cart& cart,
                        const script::SharedProgram& program) {
  power_on(snapshot.cart);
  if (!console_->load_state(snapshot.state)) return false;
  console_->resume();
  console::CodePatcher(*console_).set_rom(cart.rom);
  if (console_->cart().source == cart.source) return !console_->ended();
  std::optional<devtools::SwapReport> report = devtools::swap_and_recover(*console_, program);
  if (report) left_out_ = std::move(report->left_out);
  return report.has_value();
}

void Preview::power_on(const cart::Cart& cart) {
  console_.reset();
  host_ = std::make_unique<devtools::QuietHost>(platform_, root_);
  // This tells the host where to look for the carts that this one loads.
  std::ignore = host_->start_with(cart);
  console_.emplace(cart, *host_, settings_);
}

void Preview::step() {
  if (!console_) return;
  console_->step({});
  picture_ = console_->picture();
}

const Error* Preview::error() const {
  return console_ && console_->error() ? &*console_->error() : nullptr;
}

}  // namespace cantrip::studio
