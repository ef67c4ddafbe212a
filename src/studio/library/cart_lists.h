#pragma once

#include <string>
#include <vector>

#include "studio/library/library.h"

namespace cantrip::studio {

// The lists are numbered as in runtime/system/browser.lua.
enum class CartList { all = 1, favourites, recent, demos, folder, templates };

// The list of carts that the browser shows, and the user's place in it. This outlives the browser's
// screen.
class CartLists {
 public:
  // A list is cut off here, because the browser's 16.16 numbers cannot count much further.
  static constexpr size_t max_entries = 32000;

  explicit CartLists(Library& library);

  CartList current() const { return current_; }
  void open(CartList list);
  void enter(const std::string& folder);
  // While there is a query, the list is of every known cart that has each of its words, in its
  // title, author or file name. It is displayable() text.
  const std::string& query() const { return query_; }
  void search(std::string query);
  bool shows_parts() const { return shows_parts_; }
  void show_parts(bool shows);
  // Makes the list again, as when the catalog has changed. The selection stays on its cart.
  void relist();

  const std::vector<ListEntry>& entries() const { return entries_; }
  int selected() const { return selected_; }
  // Returns null if the list is empty.
  const ListEntry* selection() const { return entries_.empty() ? nullptr : &entries_[selected_]; }
  void select(int index);
  // Selects the first entry, and stays there while the list changes.
  void select_first();
  // Goes to the start of the next letter, or of this one or the one before. In a list that is not
  // by name, it goes a tenth of the way.
  void skip_letter(int direction);
  // Selects the first cart that is filed under `letter`, or the next after it.
  void go_to_letter(char letter);
  void select_at_random(uint32_t random);
  bool is_by_name() const;

 private:
  bool is_game(const ListEntry& entry) const;
  bool matches(const ListEntry& entry) const;
  bool belongs(const ListEntry& entry) const;
  void list_carts();
  int first_cart() const;

  Library& library_;
  CartList current_ = CartList::demos;
  std::string query_;
  bool shows_parts_ = false;
  std::vector<ListEntry> entries_;
  int selected_ = 0;
  std::string bookmark_;  // the path of the entry that the user has selected, if any
  std::string bookmark_before_search_;
  bool is_on_parent_ = false;  // a bookmark never means "..", since it may be the folder just left
};

}  // namespace cantrip::studio
