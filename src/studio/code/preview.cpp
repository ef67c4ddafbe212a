#include "studio/code/preview.h"

#include <tuple>
#include <utility>

#include "console/code_patcher.h"
#include "devtools/watch/swap.h"

namespace cantrip::studio {

Preview::Preview(const session::Platform& platform, std::string root, console::Settings settings)
    : platform_(platform), root_(std::move(root)), settings_(std::move(settings)) {}

void Preview::play(const cart::Cart& cart) {
  const Result<script::SharedProgram> program = script::compile(cart.source);
  if (!program) return;
  left_out_.clear();
  if (!swap_into_snapshot(cart, *program)) power_on(cart);
}

bool Preview::swap_into_snapshot(const cart::Cart& cart, const script::SharedProgram& program) {
  if (!snapshot_) return false;
  power_on(snapshot_->cart);
  if (!console_->load_state(snapshot_->state)) return false;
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
