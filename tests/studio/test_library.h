#pragma once

#include "studio/menus/browser_screen.h"
#include "studio/test_player.h"

namespace cantrip::studio {

// Someone at the library, with a keyboard and a controller.
struct TestLibrary : TestPlayer {
  using Titles = std::vector<std::string>;

  // Shows how many frames it has run, as TestPlayer::shown() reads it.
  static constexpr std::string_view counter =
      "n=0 function _update() n+=1 end\n"
      "function _draw() for i=0,3 do pset(i,64,n>>i*4&15) end end";

  std::string add(const std::string& name, std::string_view code) {
    return folder.write(name, concat("pico-8 cartridge\nversion 43\n__lua__\n", code, '\n'));
  }
  // Adds a game for each title, in files whose names say nothing and are in the opposite order.
  void add_games(const Titles& names) {
    for (size_t i = 0; i < names.size(); ++i) {
      add(concat("games/", 9000 - i, ".p8"), concat("-- ", names[i], "\n-- by ann\n", counter));
    }
  }
  void browse(const std::string& name = "games") {
    shell.browse(name.empty() ? "" : folder.path(name));
    run(3);
  }

  void hold_button(std::string_view button, bool down = true) {
    shell.controls().set_controller_button(0, parse_controller_button(button).value().code, down);
  }
  void push(auto... buttons) {
    ((hold_button(buttons), run(3), hold_button(buttons, false), run(3)), ...);
  }
  // A real keyboard sends each letter as a key and as text.
  void type(std::string_view letters) {
    for (const char letter : letters) {
      const std::string key = letter == ' ' ? "space" : std::string(1, letter);
      hold(key);
      shell.controls().type(std::string(1, letter));
      run(1);
      release(key);
    }
  }

  const CartLists& lists() const { return shell.browser()->lists; }
  const CartInfo& selection() const { return *lists().selection()->info; }
  // Returns the titles in the list, without those of folders.
  Titles titles() const {
    Titles found;
    for (const ListEntry& entry : lists().entries()) {
      if (entry.kind > ListEntry::Kind::folder) found.push_back(entry.info->title);
    }
    return found;
  }
  bool is_in_game() const { return view().title != "cantrip"; }
  std::string text_of(const std::string& name) { return *fs.read(folder.path(name), 1 << 20); }
};

}  // namespace cantrip::studio
