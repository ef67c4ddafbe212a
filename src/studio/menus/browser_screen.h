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

 private:
  void add_calls();
  script::PlainValues relist();
  script::PlainValues choose(const CartListEntry& entry);
  const Cover& cover(int index);
  std::string list_name() const;

  CartLists& cart_lists_;
  std::vector<CartListEntry> entries_;
  std::map<int, Cover> covers_;  // of the entries lately in sight
};

}  // namespace cantrip::studio
