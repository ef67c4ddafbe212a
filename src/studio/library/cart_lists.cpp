#include "studio/library/cart_lists.h"

#include <algorithm>
#include <utility>

#include "devtools/writing/new_project.h"
#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

std::vector<ListEntry> list_templates() {
  std::vector<ListEntry> entries;
  for (const devtools::Template& each : devtools::templates) {
    CartInfo info = unread_cart(std::string(each.name));
    info.author = displayable(each.summary);
    entries.push_back({ListEntry::Kind::cart_template, std::make_shared<CartInfo>(info)});
  }
  return entries;
}

// Puts the entries with the greatest keys first. Each key is worked out only once.
template <typename KeyOf>
void sort_descending(std::vector<ListEntry>& entries, KeyOf key_of) {
  std::vector<std::pair<int64_t, size_t>> keys;
  keys.reserve(entries.size());
  for (const ListEntry& entry : entries) keys.emplace_back(~key_of(*entry.info), keys.size());
  std::sort(keys.begin(), keys.end());
  std::vector<ListEntry> sorted;
  sorted.reserve(entries.size());
  for (const auto& [key, index] : keys) sorted.push_back(std::move(entries[index]));
  entries = std::move(sorted);
}

}  // namespace

CartLists::CartLists(Library& library) : library_(library) {
  library.refresh();
  if (library.has_folders()) current_ = CartList::all;
  if (!library.recent().empty()) current_ = CartList::recent;
}

void CartLists::open(CartList list) {
  current_ = list;
  query_.clear();
  select_first();
}

void CartLists::enter(const std::string& folder) {
  const std::string left = library_.folder();
  library_.enter(folder);
  open(CartList::folder);
  bookmark_ = left;
}

void CartLists::search(std::string query) {
  if (query_.empty()) bookmark_before_search_ = bookmark_;
  query_ = std::move(query);
  bookmark_ = query_.empty() ? bookmark_before_search_ : "";
  relist();
}

void CartLists::show_parts(bool shows) {
  shows_parts_ = shows;
  relist();
}

// A part stands for itself when the cart that starts its game is not in the list.
bool CartLists::is_game(const ListEntry& entry) const {
  return entry.main < 0 || shows_parts_ || !belongs(library_.catalog().carts[entry.main]);
}

bool CartLists::matches(const ListEntry& entry) const {
  const CartInfo& info = *entry.info;
  for (std::string_view rest = query_; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    const auto is_in = [word](const std::string& text) {
      return text.find(word) != std::string::npos;
    };
    if (!is_in(info.title) && !is_in(info.author) && !is_in(info.name)) return false;
  }
  return true;
}

bool CartLists::belongs(const ListEntry& entry) const {
  if (!query_.empty()) return matches(entry);
  const std::vector<std::string>& recent = library_.recent();
  switch (current_) {
    case CartList::all:
      return entry.is_in_library;
    case CartList::favourites:
      return library_.is_starred(entry);
    case CartList::recent:
      return std::find(recent.begin(), recent.end(), entry.info->path) != recent.end();
    case CartList::demos:
      return entry.kind == ListEntry::Kind::demo;
    default:
      return entry.is_in_folder && library_.catalog().folder == library_.folder();
  }
}

void CartLists::list_carts() {
  const bool is_recent = query_.empty() && current_ == CartList::recent;
  const bool is_users_choice = is_recent || (query_.empty() && current_ == CartList::favourites);
  for (const ListEntry& entry : library_.catalog().carts) {
    if (belongs(entry) && (is_users_choice || is_game(entry))) entries_.push_back(entry);
  }
  const LibraryRecords& records = library_.records();
  if (is_recent) {
    sort_descending(entries_, [&recent = library_.recent()](const CartInfo& info) {
      return recent.end() - std::find(recent.begin(), recent.end(), info.path);
    });
  } else if (records.order == SortOrder::date) {
    sort_descending(entries_, [](const CartInfo& info) { return info.time; });
  } else if (records.order == SortOrder::time_played) {
    sort_descending(entries_, [&](const CartInfo& info) { return records.seconds_in(info.path); });
  }
  if (query_.empty()) return;
  std::stable_partition(entries_.begin(), entries_.end(), [this](const ListEntry& entry) {
    return sorting_title(*entry.info).starts_with(query_);
  });
}

void CartLists::relist() {
  entries_.clear();
  const Catalog& catalog = library_.catalog();
  if (query_.empty() && current_ == CartList::templates) {
    entries_ = list_templates();
  } else {
    list_carts();
  }
  if (query_.empty() && current_ == CartList::folder && catalog.folder == library_.folder()) {
    entries_.insert(entries_.begin(), catalog.subfolders.begin(), catalog.subfolders.end());
  }
  entries_.resize(std::min(entries_.size(), max_entries));

  const auto marked = std::find_if(entries_.begin(), entries_.end(), [&](const ListEntry& entry) {
    return entry.info->path == bookmark_ && entry.kind != ListEntry::Kind::parent;
  });
  const int count = static_cast<int>(entries_.size());
  if (marked != entries_.end()) {
    selected_ = static_cast<int>(marked - entries_.begin());
  } else if (bookmark_.empty() || current_ != CartList::favourites) {
    selected_ = count > 1 && entries_[0].kind == ListEntry::Kind::parent && !is_on_parent_ ? 1 : 0;
  } else {
    selected_ = std::clamp(selected_, 0, std::max(count - 1, 0));
  }
}

void CartLists::select(int index) {
  if (entries_.empty()) return;
  selected_ = std::clamp(index, 0, static_cast<int>(entries_.size()) - 1);
  bookmark_ = entries_[selected_].info->path;
  is_on_parent_ = entries_[selected_].kind == ListEntry::Kind::parent;
}

void CartLists::select_first() {
  bookmark_.clear();
  is_on_parent_ = false;
  relist();
}

bool CartLists::is_by_name() const {
  return query_.empty() && current_ != CartList::recent &&
         library_.records().order == SortOrder::name;
}

int CartLists::first_cart() const {
  const auto is_cart = [](const ListEntry& entry) { return entry.kind > ListEntry::Kind::folder; };
  return static_cast<int>(std::find_if(entries_.begin(), entries_.end(), is_cart) -
                          entries_.begin());
}

void CartLists::skip_letter(int direction) {
  const int count = static_cast<int>(entries_.size());
  if (count == 0) return;
  if (!is_by_name()) return select(selected_ + direction * std::max(count / 10, 1));
  const auto letter = [this](int index) { return initial_of(*entries_[index].info); };
  int at = std::clamp(selected_ + direction, 0, count - 1);
  if (direction > 0) {
    while (at < count - 1 && letter(at) == letter(selected_)) ++at;
  } else {
    while (at > 0 && letter(at - 1) == letter(at)) --at;
  }
  select(at);
}

void CartLists::go_to_letter(char letter) {
  int at = first_cart();
  while (at < std::ssize(entries_) && initial_of(*entries_[at].info) < letter) ++at;
  select(at);
}

void CartLists::select_at_random(uint32_t random) {
  std::vector<int> others;
  for (int index = first_cart(); index < std::ssize(entries_); ++index) {
    if (index != selected_ && entries_[index].info->problem.empty()) others.push_back(index);
  }
  if (!others.empty()) select(others[random % others.size()]);
}

}  // namespace cantrip::studio
