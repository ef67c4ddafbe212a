#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "console/bundle.h"
#include "console/console.h"
#include "console/input/frame_input.h"
#include "console/input/input_script.h"
#include "frontends/web/player/page_host.h"

namespace cantrip::web {

// One run of a game in a page. It is recorded, so that an error can be replayed.
class Run {
 public:
  // `bundle` must outlive this.
  explicit Run(const console::Bundle& bundle) : host_(bundle) {}

  // If this fails, the run must not be used.
  Status start(const std::string& path, Fixed seed, console::Timestamp time, std::string domain);
  // Advances a sixtieth of a second, and returns its sound. The page's scripts have their say
  // through pico8_buttons and pico8_gpio.
  std::span<const int16_t> step(console::Input live);

  console::Console& console() { return *console_; }
  PageHost& host() { return host_; }
  // Returns the run so far, for `cantrip run --input`.
  std::string crash_report() const;

 private:
  std::span<uint8_t, console::gpio_pin_count> pins_in_ram();
  void take_page_pins(console::Input& input);
  void give_page_pins();

  PageHost host_;
  std::optional<console::Console> console_;
  std::string domain_;
  console::FrameInput gathered_;
  console::Input input_;
  console::InputScript recording_;
  std::array<uint8_t, console::gpio_pin_count> page_pins_{};  // as the page last had them
};

}  // namespace cantrip::web
