#include "studio/menus/browser_screen.h"

#include <algorithm>

#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

using Kind = CartListEntry::Kind;

constexpr size_t max_covers = 256;

std::string kind_name(Kind kind) {
  return kind == Kind::parent ? "parent" : kind == Kind::folder ? "folder" : "cart";
}

}  // namespace

PlainValues BrowserScreen::answer(const Request& request) {
  if (request.is("first_list")) return {to_lua(static_cast<int>(cart_lists_.current()))};
  if (request.is("list_name")) return {list_name()};
  if (request.is("help_key")) return {shell().key_for(Hotkey::help)};
  if (request.is("quit")) shell().quit();
  if (request.is("open_list")) {
    cart_lists_.select(static_cast<CartList>(request.number(0)));
    return relist();
  }

  const int index = request.number(0) - 1;
  if (index < 0 || index >= std::ssize(entries_)) return {};
  const CartListEntry& entry = entries_[index];
  if (request.is("entry")) return {displayable(entry.name), kind_name(entry.kind)};
  if (request.is("cover")) return {displayable(cover(index).title), displayable(cover(index).note)};
  if (request.is("show_label")) return show(cover(index).label, request);
  if (request.is("choose")) return choose(entry);
  return {};
}

// Answers with the number of entries and the one to select.
PlainValues BrowserScreen::relist() {
  entries_ = cart_lists_.list();
  covers_.clear();
  auto selected = std::find_if(entries_.begin(), entries_.end(), [&](const CartListEntry& entry) {
    return entry.kind != Kind::parent && entry.path == cart_lists_.bookmark();
  });
  if (selected == entries_.end()) {
    selected = entries_.begin();
    if (entries_.size() > 1 && selected->kind == Kind::parent) ++selected;
  }
  return {to_lua(std::ssize(entries_)), to_lua(selected - entries_.begin() + 1)};
}

PlainValues BrowserScreen::choose(const CartListEntry& entry) {
  if (entry.kind == Kind::parent || entry.kind == Kind::folder) {
    cart_lists_.enter(entry.path);
    return relist();
  }
  cart_lists_.set_bookmark(entry.path);
  shell().check(entry.kind == Kind::cart ? shell().play_file(entry.path)
                                         : shell().play_shipped(entry.path));
  return {};
}

const Cover& BrowserScreen::cover(int index) {
  if (const auto known = covers_.find(index); known != covers_.end()) return known->second;
  if (covers_.size() == max_covers) covers_.clear();
  return covers_[index] = Cover::of(shell().platform().fs, entries_[index]);
}

std::string BrowserScreen::list_name() const {
  if (cart_lists_.current() == CartList::recent) return "carts played lately";
  if (cart_lists_.current() == CartList::shipped) return "carts that come with cantrip";
  // The end of a path says the most.
  constexpr size_t longest = 30;
  const std::string path = displayable(cart_lists_.folder());
  return path.size() <= longest ? path : ".." + path.substr(path.size() - longest + 2);
}

}  // namespace cantrip::studio
