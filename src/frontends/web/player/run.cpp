#include "frontends/web/player/run.h"

#include <utility>

#include "frontends/web/shared/exports.h"
#include "machine/addresses.h"

// page/player/page_interface.ts provides these.
IMPORTED(buttons) int page_buttons(int player);
IMPORTED(read_pins) void page_read_pins(uint8_t* pins);
IMPORTED(write_pin) void page_write_pin(int pin, int value);

namespace cantrip::web {

Status Run::start(const std::string& path, Fixed seed, console::Timestamp time,
                  std::string domain) {
  Result<cart::Cart> cart = host_.start_with(path);
  if (!cart) return cart.error();
  domain_ = std::move(domain);
  recording_ = {{}, seed, time};
  console_.emplace(std::move(*cart), host_, console::Settings{.seed = seed, .domain = domain_});
  host_.attach(*console_, time);
  return {};
}

// Input changes only between frames, because that is all that a script can repeat.
std::span<const int16_t> Run::step(console::Input live) {
  if (console_->phase() == console::Phase::failed) return {};
  constexpr int all_buttons = 2 * console::bit(console::Button::pause) - 1;
  for (int player = 0; player < console::player_count; ++player) {
    live.buttons[player] |= static_cast<uint8_t>(page_buttons(player) & all_buttons);
  }
  gathered_.add_step(live);
  if (console_->between_frames()) {
    input_ = gathered_.take(console_->reads_devices());
    take_page_pins(input_);
    recording_.record(console_->frame() + 1, input_);
  } else {
    input_.clear_events();
  }
  console_->step(input_);
  give_page_pins();
  host_.after_step();
  return console_->samples();
}

std::span<uint8_t, console::gpio_pin_count> Run::pins_in_ram() {
  return console_->ram().subspan<machine::addr::gpio, console::gpio_pin_count>();
}

void Run::take_page_pins(console::Input& input) {
  page_read_pins(page_pins_.data());
  for (int pin = 0; pin < console::gpio_pin_count; ++pin) {
    if (page_pins_[pin] != pins_in_ram()[pin]) input.gpio[pin] = page_pins_[pin];
  }
}

// Only what the cart has changed is written, since the page may have set other pins meanwhile.
void Run::give_page_pins() {
  for (int pin = 0; pin < console::gpio_pin_count; ++pin) {
    const uint8_t value = pins_in_ram()[pin];
    if (std::exchange(page_pins_[pin], value) != value) page_write_pin(pin, value);
  }
}

std::string Run::crash_report() const {
  console::InputScript script = recording_;
  script.report = host_.report();
  script.report->domain = domain_;
  return console::write_input_script(script);
}

}  // namespace cantrip::web
