#include "studio/menus/browser_screen.h"

#include <algorithm>

#include "studio/files/demos.h"
#include "studio/files/file_menu.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

using Kind = CartListEntry::Kind;

constexpr size_t max_covers = 256;

std::string kind_name(Kind kind) {
  if (kind == Kind::cart_template) return "template";
  return kind == Kind::parent ? "parent" : kind == Kind::folder ? "folder" : "cart";
}

}  // namespace

BrowserScreen::BrowserScreen(Shell& shell, CartLists& cart_lists)
    : SystemScreen(shell, "browser.lua", Hotkey::browser), cart_lists_(cart_lists) {
  add_calls();
}

bool BrowserScreen::handle(Hotkey hotkey) {
  return hotkey == Hotkey::edit ? edit(selected_) : SystemScreen::handle(hotkey);
}

void BrowserScreen::add_calls() {
  calls().add("first_list", [this] {
    // Whoever has just made a cart is more likely to want that than another new one.
    const CartList last = cart_lists_.current();
    return static_cast<int>(last == CartList::templates ? CartList::recent : last);
  });
  calls().add("list_name", [this] { return list_name(); });
  calls().add("help_key", [this] { return shell().key_for(Hotkey::help); });
  calls().add("edit_key", [this] { return shell().key_for(Hotkey::edit); });
  calls().add("select", [this](int number) { selected_ = number; });
  calls().add("edit", [this](int number) { return edit(number); });
  calls().add("quit", [this] { shell().quit(); });
  calls().add("open_list", [this](int list) {
    cart_lists_.select(static_cast<CartList>(list));
    return relist();
  });

  // These take the number of an entry, from 1, and give nothing if the list has no such entry.
  const auto exists = [this](int number) { return number >= 1 && number <= std::ssize(entries_); };
  calls().add("entry", [this, exists](int number) -> script::PlainValues {
    if (!exists(number)) return {};
    const CartListEntry& entry = entries_[number - 1];
    return {displayable(entry.name), kind_name(entry.kind)};
  });
  calls().add("cover", [this, exists](int number) -> script::PlainValues {
    if (!exists(number)) return {};
    return {displayable(cover(number - 1).title), displayable(cover(number - 1).note)};
  });
  calls().add("show_label", [this, exists](int number, int x, int y, int size) {
    return exists(number) && show(cover(number - 1).label, x, y, size);
  });
  calls().add("choose", [this, exists](int number) {
    return exists(number) ? choose(entries_[number - 1]) : script::PlainValues{};
  });
}

// Reads the current list again, and returns the number of entries and the one to select.
script::PlainValues BrowserScreen::relist() {
  entries_ = cart_lists_.list();
  covers_.clear();
  auto selected = std::find_if(entries_.begin(), entries_.end(), [&](const CartListEntry& entry) {
    return entry.kind != Kind::parent && entry.path == cart_lists_.bookmark();
  });
  if (selected == entries_.end()) {
    selected = entries_.begin();
    if (entries_.size() > 1 && selected->kind == Kind::parent) ++selected;
  }
  return script::plain_values(entries_.size(), selected - entries_.begin() + 1);
}

script::PlainValues BrowserScreen::choose(const CartListEntry& entry) {
  if (entry.kind == Kind::parent || entry.kind == Kind::folder) {
    cart_lists_.enter(entry.path);
    return relist();
  }
  if (entry.kind == Kind::cart_template) {
    shell().ask(ask_to_create(shell(), entry.name));
    return {};
  }
  cart_lists_.set_bookmark(entry.path);
  shell().check(entry.kind == Kind::cart ? shell().play_file(entry.path)
                                         : shell().play_shipped(entry.path));
  return {};
}

// Returns whether the entry is something that can be edited.
bool BrowserScreen::edit(int number) {
  if (number < 1 || number > std::ssize(entries_)) return false;
  const CartListEntry& entry = entries_[number - 1];
  if (entry.kind == Kind::parent || entry.kind == Kind::folder) return false;
  if (entry.kind == Kind::cart_template) {
    choose(entry);
    return true;
  }
  cart_lists_.set_bookmark(entry.path);
  shell().check(shell().edit_file(entry.kind == Kind::cart ? entry.path : demo_path(entry.path)));
  return true;
}

const Cover& BrowserScreen::cover(int index) {
  if (const auto known = covers_.find(index); known != covers_.end()) return known->second;
  if (covers_.size() == max_covers) covers_.clear();
  return covers_[index] = Cover::of(shell().platform(), entries_[index]);
}

std::string BrowserScreen::list_name() const {
  if (cart_lists_.current() == CartList::recent) return "carts played lately";
  if (cart_lists_.current() == CartList::shipped) return "carts that come with cantrip";
  if (cart_lists_.current() == CartList::templates) return "start a cart of your own";
  // A long path is cut at its start, since its end says the most.
  constexpr size_t longest = 30;
  const std::string path = displayable(cart_lists_.folder());
  return path.size() <= longest ? path : ".." + path.substr(path.size() - longest + 2);
}

}  // namespace cantrip::studio
