#pragma once

#include <doctest/doctest.h>

#include "base/concat.h"
#include "console/console.h"
#include "studio/shell.h"
#include "support/test_platform.h"

namespace cantrip::studio {

struct TestDesktop : Desktop {
  Size size() const override { return window; }
  bool full_screen() const override { return full; }
  void set_full_screen(bool on) override { full = on; }
  std::string clipboard() const override { return text; }
  Status set_clipboard(const std::string& copied) override {
    text = copied;
    return {};
  }
  Status show_folder(const std::string& /*path*/) override { return {}; }

  Size window{512, 512};
  bool full = false;
  std::string text;
};

// The studio with no window and no disk, worked by its keys.
struct TestPlayer : TestPlatform {
  // The cart may call show(number), which shown() reads back from the picture.
  void play(std::string_view code) {
    const std::string show = "function show(n) for i=0,3 do pset(i,64,n>>i*4&15) end end ";
    REQUIRE(shell.play_file(folder.write("cart.lua", concat(show, code))));
    run(10);
  }
  int shown() const { return shown_in(view().picture); }
  static int shown_in(const Picture& picture) {
    const uint8_t* digits = &picture[size_t{64} * screen_size];
    return digits[0] | digits[1] << 4 | digits[2] << 8 | digits[3] << 12;
  }

  void run(int steps) {
    for (int i = 0; i < steps; ++i) {
      shell.step();
      clock.now += 1'000'000 / console::steps_per_second;
    }
  }
  void hold(std::string_view key) { shell.controls().press_key({parse_key(key).value()}); }
  void release(std::string_view key) { shell.controls().release_key(parse_key(key).value().code); }
  void tap(auto... keys) { ((hold(keys), run(4), release(keys), run(4)), ...); }
  void drop(const std::string& name, std::string_view bytes) {
    shell.drop(folder.write(name, bytes));
    run(4);
  }

  View view() const {
    View view;
    shell.draw(view);
    return view;
  }

  TestFolder folder{fs};
  TestDesktop desktop;
  Shell shell{platform, desktop, {.data_dir = folder.path("data")}, {}};
};

}  // namespace cantrip::studio
