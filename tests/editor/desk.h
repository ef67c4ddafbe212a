#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <optional>
#include <string>

#include "session/cart_files.h"
#include "studio/canvas.h"
#include "studio/editor/editor.h"
#include "support/disk.h"
#include "support/golden_picture.h"
#include "support/temporary_folder.h"

namespace cantrip::studio {

inline const std::string cart_header = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n";

// USB scancodes.
enum Key {
  enter = 40,
  escape = 41,
  backspace = 42,
  tab = 43,
  space = 44,
  f1 = 58,
  home = 74,
  del = 76,
  end = 77,
  page_down = 78,
  right = 79,
  left = 80,
  down = 81,
  up = 82
};
inline constexpr int left_ctrl = 224, left_shift = 225, left_alt = 226;

// The editors on a cart in a folder of its own, with a mouse, a keyboard and a window.
class Desk : public EditorWindow {
 public:
  Desk() {
    folder.write("game.p8", cart_header + "__lua__\nx=1\n");
    open();
  }

  void open() {
    editor.reset();
    Result<Document> document = Document::open(real_platform(), cart, folder.path("data"));
    REQUIRE(document);
    editor.emplace(std::move(*document), *this);
    wait();
  }

  void wait(int steps = 1) {
    for (; steps > 0; --steps) {
      editor->step(input);
      input.clear_events();
    }
    REQUIRE_MESSAGE(!editor->error(), editor->error().value_or(Error{}).describe());
  }

  void point(Point at) {
    input.mouse_x = at.x;
    input.mouse_y = at.y;
    wait();
  }
  void drag(Point from, Point to, uint8_t buttons = 1) {
    input.mouse_buttons = buttons;
    point(from);
    point(to);
    input.mouse_buttons = 0;
    wait(2);
  }
  void click(Point at, uint8_t buttons = 1) { drag(at, at, buttons); }

  void press(int key) {
    input.keys.set(key);
    wait();
    input.keys.reset(key);
    wait();
  }
  // Holds a modifier while it does something else.
  void holding(int modifier, const std::function<void()>& action) {
    input.keys.set(modifier);
    action();
    input.keys.reset(modifier);
  }
  void press(int modifier, int key) {
    holding(modifier, [&] { press(key); });
  }
  // Lower-case letters, digits and a few signs, as an American keyboard sends them.
  void type(std::string_view text) {
    for (const char character : text) {
      input.typed = character;
      press(scancode_of(character));
    }
  }
  void ctrl(char character) {
    input.keys.set(left_ctrl);
    input.typed = character >= 'a' ? static_cast<char>(192 + character - 'a') : character;
    press(scancode_of(character));
    input.keys.reset(left_ctrl);
  }

  const cart::Rom& rom() const { return editor->document().rom(); }
  int pixel(int x, int y) const { return rom()[y * 64 + x / 2] >> (x % 2 * 4) & 15; }
  int tile(int x, int y) const { return rom()[(y < 32 ? 0x2000 : 0) + y * 128 + x]; }
  int note(int sound, int index) const {
    const int at = 0x3200 + 68 * sound + 2 * index;
    return rom()[at] | rom()[at + 1] << 8;
  }
  // Opens the editors on a cart with this data.
  void open_with(const cart::Rom& data) {
    cart::CartFile file;
    file.rom = data;
    REQUIRE(session::write_cart_file(disk(), cart, file));
    open();
  }
  std::string saved_text() const { return *disk().read(cart, cart::max_cart_file_size); }

  void check_picture(const std::string& name) { check_golden_picture(name, editor->picture()); }

  void notify(const std::string& message) override { notice = message; }
  void show_error(const Error& error) override { notice = error.describe(); }
  std::string clipboard() const override { return clip; }
  Status set_clipboard(const std::string& text) override {
    clip = text;
    return {};
  }
  std::string play_key() const override { return "ctrl+e"; }
  void show_code() override {}
  void play() override {}
  void open_file_menu() override {}
  void ask_for_name() override {}
  void close() override { closed = true; }

  TemporaryFolder folder;
  std::string cart = folder.path("game.p8");
  std::optional<Editor> editor;
  console::Input input;
  std::string notice;
  std::string clip;
  bool closed = false;

 private:
  static int scancode_of(char character) {
    if (character >= 'a') return 4 + character - 'a';
    if (const size_t sign = std::string_view("-=[]     <>").find(character);
        sign != std::string_view::npos) {
      return 45 + static_cast<int>(sign);
    }
    return 30 + (character - '0' + 9) % 10;
  }
};

// Where things are on the screen, as the editors open.
inline Point sprite_pixel(int x, int y) { return {6 + 8 * x, 15 + 8 * y}; }
inline Point colour(int number) { return {73 + number % 8 * 7, 15 + number / 8 * 9}; }
inline Point sheet_sprite(int number) { return {4 + number % 16 * 8, 92 + number % 64 / 16 * 8}; }
inline Point sheet_page(int number) { return {103 + 7 * number, 82}; }
inline Point map_cell(int x, int y) { return {3 + 4 * x, 12 + 4 * y}; }
inline Point sprite_flag(int number) { return {73 + 7 * number, 71}; }
inline Point graph_note(int index, int pitch) { return {1 + 4 * index, 103 - pitch}; }

}  // namespace cantrip::studio
