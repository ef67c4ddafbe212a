#include "studio/input/input_mapper.h"

#include <doctest/doctest.h>

#include "studio/settings/player_settings.h"
#include "studio/view.h"

namespace cantrip::studio {

namespace {

InputMapper controls_with(std::string_view file = "") {
  const PlayerSettings settings = parse_settings("", file).settings;
  return {settings.keys, settings.controller};
}

KeyPress key(std::string_view name) { return {parse_key(name).value()}; }

}  // namespace

TEST_CASE("a tap between two steps is held for one") {
  InputMapper controls = controls_with();
  controls.press_key(key("z"));
  controls.release_key(scancode::z);
  controls.set_mouse_button(1, true);
  controls.set_mouse_button(1, false);
  const console::Input input = controls.take().input;
  CHECK(input.buttons[0] == console::bit(console::Button::o));
  CHECK(input.keys[scancode::z]);
  CHECK(input.mouse_buttons == 1);
  CHECK(controls.take().input == console::Input{});
}

TEST_CASE("a button on a touch screen is held apart from the keys") {
  InputMapper controls = controls_with();
  const PlayerButton button{0, console::Button::o};
  controls.set_action(button, true);
  controls.press_key(key("z"));
  controls.release_key(scancode::z);
  controls.take();
  CHECK(controls.take().input.buttons[0] == console::bit(console::Button::o));
  controls.set_action(button, false);
  CHECK(controls.take().input == console::Input{});
}

TEST_CASE("a chord is whole though it is let go before the next step") {
  constexpr int left_ctrl = 224;
  InputMapper controls = controls_with();
  controls.press_key({{left_ctrl}});
  controls.take();
  controls.press_key(key("ctrl+z"));
  controls.release_key(left_ctrl);
  CHECK(controls.take().input.keys[left_ctrl]);
}

TEST_CASE("clicks between two steps stay apart, each where it happened") {
  InputMapper controls = controls_with();
  for (const int x : {10, 20}) {
    controls.move_pointer(x, 0, 0, 0);
    controls.set_mouse_button(1, true);
    controls.move_pointer(x + 1, 0, 0, 0);
    controls.set_mouse_button(1, false);
  }
  controls.move_pointer(30, 0, 0, 0);
  for (const int x : {10, 11, 20, 21, 30}) {
    const console::Input input = controls.take().input;
    CHECK(input.mouse_x == x);
    CHECK(input.mouse_buttons == (x == 10 || x == 20 ? 1 : 0));
  }
}

TEST_CASE("a button is held while any of its keys is") {
  InputMapper controls = controls_with();
  for (const char* name : {"z", "c", "f"}) controls.press_key(key(name));
  controls.take();
  controls.release_key(scancode::z);
  const console::Input input = controls.take().input;
  CHECK(input.buttons[0] == console::bit(console::Button::o));
  CHECK(input.buttons[1] == console::bit(console::Button::right));
}

TEST_CASE("a chord gives its hotkey and not its key's button") {
  InputMapper controls = controls_with();
  controls.press_key(key("alt+enter"));
  const Activity activity = controls.take();
  CHECK(activity.hotkeys == std::vector{Hotkey::full_screen});
  CHECK(activity.input.buttons[0] == 0);
  CHECK(activity.input.typed.empty());
}

TEST_CASE("chords go by the letter on the key, and buttons by its place") {
  InputMapper controls = controls_with();
  const int q = key("q").key.code;
  controls.press_key({key("ctrl+a").key, q});
  controls.press_key({key("z").key, key("w").key.code});
  const Activity activity = controls.take();
  CHECK(activity.hotkeys == std::vector{Hotkey::quit});
  CHECK(activity.input.buttons[0] == console::bit(console::Button::o));
}

TEST_CASE("a cart that reads the keyboard keeps its typing keys") {
  InputMapper controls = controls_with();
  controls.press_key(key("backspace"));
  CHECK(controls.take().holds(Hotkey::rewind));
  controls.release_key(scancode::backspace);

  controls.set_typing(true);
  controls.press_key(key("backspace"));
  const Activity activity = controls.take();
  CHECK(!activity.holds(Hotkey::rewind));
  CHECK(activity.input.typed == "\b");
  controls.press_key(key("f5"));
  CHECK(controls.take().holds(Hotkey::rewind));
}

TEST_CASE("a key bound to a button gives no hotkey") {
  InputMapper controls = controls_with("[keys]\nx = backspace");
  controls.press_key(key("backspace"));
  const Activity activity = controls.take();
  CHECK(activity.hotkeys.empty());
  CHECK(activity.input.buttons[0] == console::bit(console::Button::x));
}

TEST_CASE("typed text becomes P8SCII, without what that cannot spell") {
  InputMapper controls = controls_with();
  controls.type("aé1B");
  CHECK(controls.take().input.typed == "a1\x81");
}

TEST_CASE("a stick does not chatter, and unplugging releases it") {
  InputMapper controls = controls_with();
  const auto buttons_at = [&](int position) {
    controls.set_controller_axis(2, 0, position);
    return controls.take().input.buttons[2];
  };
  CHECK(buttons_at(12000) == 0);
  CHECK(buttons_at(15000) == console::bit(console::Button::right));
  CHECK(buttons_at(12000) == console::bit(console::Button::right));
  CHECK(buttons_at(-32768) == console::bit(console::Button::left));
  controls.unplug_controller(2);
  CHECK(controls.take().input.buttons[2] == 0);
}

TEST_CASE("an ignored key counts again once it is pressed anew") {
  InputMapper controls = controls_with();
  controls.press_key(key("z"));
  controls.take();
  controls.ignore_held();
  controls.press_key({.key = {scancode::z}, .repeat = true});
  CHECK(controls.take().input.buttons[0] == 0);
  controls.press_key(key("z"));
  CHECK(controls.take().input.buttons[0] == console::bit(console::Button::o));
}

TEST_CASE("the screen is centred in the window, and the pointer may leave it") {
  const Viewport area = Viewport::fit(700, 530, true);
  CHECK(area.size == 512);
  CHECK(area.x == 94);
  CHECK(area.to_screen(511) == 127);
  CHECK(area.to_screen(-1) == -1);
  CHECK(Viewport::fit(700, 530, false).size == 530);
}

}  // namespace cantrip::studio
