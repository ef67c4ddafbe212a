#pragma once

#include <map>
#include <vector>

#include "studio/menus/cart_lists.h"
#include "studio/menus/system_screen.h"

namespace cantrip::studio {

// The cart browser. Its program is runtime/system/browser.lua.
class BrowserScreen final : public SystemScreen {
 public:
  BrowserScreen(Shell& shell, CartLists& cart_lists);

  bool handle(Hotkey hotkey) override;

 private:
  void add_calls();
  script::PlainValues relist();
  script::PlainValues choose(const CartListEntry& entry);
  bool edit(int number);
  const Cover& cover(int index);
  std::string list_name() const;

  CartLists& cart_lists_;
  std::vector<CartListEntry> entries_;
  int selected_ = 0;             // the number of an entry, or 0 while the user is choosing a list
  std::map<int, Cover> covers_;  // of the entries lately in sight
};

}  // namespace cantrip::studio
