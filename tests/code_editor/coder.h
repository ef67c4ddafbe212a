#pragma once

#include "base/p8scii.h"
#include "session/cart_files.h"
#include "studio/test_player.h"
#include "support/golden_picture.h"

namespace cantrip::studio {

// Someone at the code editor, with game.p8 open.
struct Coder : TestPlayer {
  static constexpr std::string_view header = "pico-8 cartridge\nversion 43\n__lua__\n";
  static constexpr std::string_view show =
      "function show(n) for i=0,3 do pset(i,64,n>>i*4&15) end end\n";

  void open(std::string_view code) {
    folder.write("game.p8", concat(header, code));
    open_cart();
  }
  void open_cart() {
    REQUIRE(shell.edit({.cart = cart, .data_dir = folder.path("data"), .seed = Fixed{}}));
    run(2);
    press("ctrl+5");
  }

  // A name may start with "shift+".
  void press(auto... keys) { (press_one(keys), ...); }
  void press_one(std::string_view key) {
    constexpr std::string_view shift = "shift+";
    const bool has_shift = key.starts_with(shift);
    key.remove_prefix(has_shift ? shift.size() : 0);
    if (has_shift) hold("left_shift");
    if (key.starts_with("ctrl+")) hold("left_ctrl");
    hold(key);
    run(1);
    release(key);
    release("left_shift");
    release("left_ctrl");
    run(1);
  }
  void type(std::string_view text) {
    shell.controls().type(text);
    run(1);
  }
  // Waits for as long as the editor does before it looks at new code.
  void pause() { run(16); }

  // The point is in the pixels of the panel.
  void point_at(Point point) {
    const int scale = view().panel.value().scale;
    shell.controls().move_pointer_in_window({point.x * scale, point.y * scale});
  }
  void set_button(bool down) {
    shell.controls().set_mouse_button(1, down);
    run(1);
  }
  void click(Point point) {
    point_at(point);
    set_button(true);
    set_button(false);
  }
  void click_game(Point pixel) {
    const Viewport game = view().panel.value().screen.value();
    shell.controls().move_pointer_in_window(
        {game.x + game.to_window(pixel.x), game.y + game.to_window(pixel.y)});
    set_button(true);
    set_button(false);
  }

  std::string file(const std::string& name) { return *fs.read(folder.path(name), 1 << 20); }
  std::string saved_code() {
    press("ctrl+s");
    return p8scii_to_utf8(session::read_cart_file(fs, cart)->code);
  }
  // Returns the selection, or else the cursor's line.
  std::string copied() {
    press("ctrl+c");
    return desktop.text;
  }
  bool is_in_editors() const { return view().title.ends_with("- editors"); }
  void check_panel(const std::string& name) const {
    const Canvas canvas = view().panel.value().canvas;
    check_golden_picture(name, canvas.pixels, canvas.width);
  }
  // The manual shows the whole window, with the game on the panel.
  void check_manual_window(const std::string& name) const {
    const View shown = view();
    const Panel& panel = shown.panel.value();
    const Viewport game = panel.screen.value();
    const int width = panel.canvas.width * panel.scale;
    std::vector<uint8_t> pixels(panel.canvas.pixels.size() * panel.scale * panel.scale);
    for (int i = 0; i < static_cast<int>(pixels.size()); ++i) {
      const Point at{i % width, i / width};
      pixels[i] =
          Rect{game.x, game.y, game.size, game.size}.contains(at)
              ? shown.picture[game.to_screen(at.y - game.y) * screen_size +
                              game.to_screen(at.x - game.x)]
              : panel.canvas.pixels[at.y / panel.scale * panel.canvas.width + at.x / panel.scale];
    }
    check_picture_file("docs/images/" + name, pixels, width, 1);
  }
  static std::string demo() { return *disk().read(CANTRIP_SOURCE_DIR "/carts/wizard.p8", 1 << 20); }

  std::string cart = folder.path("game.p8");
};

}  // namespace cantrip::studio
