#pragma once

#include <string>

#include "studio/library/cart_lists.h"
#include "studio/library/covers.h"
#include "studio/menus/menu_input.h"
#include "studio/menus/system_screen.h"

namespace cantrip::studio {

// All of the browser that outlives its screen.
struct Browser {
  Browser(const session::Platform& platform, const std::string& data_folder,
          const std::string& own_carts, LibraryFile& file, const RecentCarts& recent)
      : library(platform, data_folder, own_carts, file, recent), covers(platform) {}

  Library library;
  CartLists lists{library};
  Covers covers;
};

// The screen on which the library is browsed. Its program is runtime/system/browser.lua.
class BrowserScreen final : public SystemScreen {
 public:
  BrowserScreen(Shell& shell, Browser& browser);

  std::span<const int16_t> step(const Activity& activity) override;
  bool handle(Hotkey hotkey) override;
  bool reads_keyboard() const override { return true; }

 private:
  void add_list_calls();
  void add_entry_calls();
  void add_menu_calls();
  script::PlainValues describe(const ListEntry& entry) const;
  std::string list_name() const;
  void choose(const ListEntry& entry);
  void play(const ListEntry& entry);
  bool edit_selection();
  void copy_pico8_saves();

  Library& library_;
  CartLists& lists_;
  Covers& covers_;
  MenuInput input_;
};

}  // namespace cantrip::studio
