#include "studio/menus/browser_screen.h"

#include <array>

#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/files/demos.h"
#include "studio/files/file_menu.h"
#include "studio/menus/time_text.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

using EntryKind = ListEntry::Kind;

// These are in the order of ListEntry::Kind.
constexpr std::array entry_kind_names = {"parent", "folder", "cart", "cart", "template"};

bool is_playable(const ListEntry& entry) {
  return entry.kind == EntryKind::cart || entry.kind == EntryKind::demo;
}

}  // namespace

BrowserScreen::BrowserScreen(Shell& shell, Browser& browser)
    : SystemScreen(shell, "browser.lua", Hotkey::browser),
      library_(browser.library),
      lists_(browser.lists),
      covers_(browser.covers) {
  library_.refresh();
  // Whoever has just made a cart is more likely to want that than another new one.
  if (lists_.current() == CartList::templates) lists_.open(CartList::recent);
  add_list_calls();
  add_entry_calls();
  add_menu_calls();
}

std::span<const int16_t> BrowserScreen::step(const Activity& activity) {
  if (library_.update()) lists_.relist();
  covers_.update();
  input_.read(activity, shell().settings().controller);
  return SystemScreen::step(activity);
}

bool BrowserScreen::handle(Hotkey hotkey) {
  if (hotkey == Hotkey::edit) return edit_selection();
  if (hotkey != Hotkey::escape) return SystemScreen::handle(hotkey);
  input_.add("escape");
  return true;
}

// Entries are numbered from 1.
void BrowserScreen::add_list_calls() {
  calls().add("command", [this] { return input_.take(); });
  calls().add("list", [this] {
    return script::plain_values(static_cast<int>(lists_.current()), lists_.entries().size(),
                                lists_.selected() + 1, lists_.query());
  });
  calls().add("list_name", [this] { return list_name(); });
  calls().add("progress", [this] {
    return script::plain_values(library_.is_indexing(),
                                std::min(library_.catalog().unread, CartLists::max_entries));
  });
  calls().add("open_list", [this](int list) { lists_.open(static_cast<CartList>(list)); });
  calls().add("search", [this](const std::string& query) { lists_.search(query); });
  calls().add("select", [this](int number) { lists_.select(number - 1); });
  calls().add("skip_letter", [this](int direction) { lists_.skip_letter(direction); });
  calls().add("is_by_name", [this] { return lists_.is_by_name(); });
  calls().add("go_to_letter", [this](const std::string& letter) {
    if (library_.records().order != SortOrder::name) {
      shell().check(library_.set_view(library_.records().shows_list, SortOrder::name));
      lists_.relist();
    }
    if (!lists_.is_by_name()) lists_.open(CartList::all);
    lists_.go_to_letter(letter[0]);
  });
  calls().add("pick_at_random", [this] {
    lists_.select_at_random(static_cast<uint32_t>(shell().platform().clock.random_seed().raw));
  });
}

void BrowserScreen::add_entry_calls() {
  const auto entry = [this](int number) {
    const bool exists = number >= 1 && number <= std::ssize(lists_.entries());
    return exists ? &lists_.entries()[number - 1] : nullptr;
  };
  const auto cover = [this, entry](int number) {
    const ListEntry* found = entry(number);
    return found != nullptr && found->kind > EntryKind::folder ? covers_.of(*found) : nullptr;
  };
  calls().add("entry", [this, entry](int number) {
    return entry(number) != nullptr ? describe(*entry(number)) : script::PlainValues{};
  });
  calls().add("show_cover", [this, cover](int number, int x, int y, int size) {
    return show(cover(number), x, y, size);
  });
  calls().add("prepare_cover", [cover](int number) { cover(number); });
  calls().add("edit", [this] { return edit_selection(); });
  calls().add("choose", [this] {
    // The entry is copied, since entering a folder replaces the list.
    if (lists_.selection() != nullptr) choose(ListEntry(*lists_.selection()));
  });
  calls().add("star", [this] {
    const ListEntry* selected = lists_.selection();
    if (selected == nullptr || !is_playable(*selected)) return;
    shell().check(library_.set_star(*selected, !library_.is_starred(*selected)));
    lists_.select(lists_.selected());
    lists_.relist();
  });
}

void BrowserScreen::add_menu_calls() {
  calls().add("help_key", [this] { return shell().key_for(Hotkey::help); });
  calls().add("uses_controller", [this] { return shell().controls().was_controller_last(); });
  calls().add("settings", [this] { shell().open_settings(); });
  calls().add("quit", [this] { shell().quit(); });
  calls().add("view", [this] {
    const LibraryRecords& records = library_.records();
    return script::plain_values(records.shows_list, static_cast<int>(records.order) + 1,
                                lists_.shows_parts(), records.folders.contains(library_.folder()));
  });
  calls().add("set_view", [this](bool shows_list, int order) {
    const bool is_reordered = static_cast<SortOrder>(order - 1) != library_.records().order;
    shell().check(library_.set_view(shows_list, static_cast<SortOrder>(order - 1)));
    if (is_reordered) lists_.select_first();
  });
  calls().add("show_parts", [this](bool shows) { lists_.show_parts(shows); });
  calls().add("set_folder_in_library", [this](bool is_in) {
    shell().check(library_.set_folder_in_library(library_.folder(), is_in));
  });
  calls().add("pico8_saves", [this] {
    return library_.pico8().new_saves(shell().platform().fs, shell().data_folder()).size();
  });
  calls().add("copy_pico8_saves", [this] { copy_pico8_saves(); });
}

// The values are those that entry() in the program gives names to.
script::PlainValues BrowserScreen::describe(const ListEntry& entry) const {
  const CartInfo& info = *entry.info;
  const int64_t seconds = library_.records().seconds_in(info.path);
  return script::plain_values(std::string(entry_kind_names[static_cast<size_t>(entry.kind)]),
                              info.title, info.author, info.problem, library_.is_starred(entry),
                              entry.parts, seconds > 0 ? duration_text(seconds) : "",
                              FileDate::of(shell().platform(), info.time).day,
                              displayable(session::file_name_of(info.path)));
}

std::string BrowserScreen::list_name() const {
  constexpr std::array names = {"every cart in the library",
                                "your favourites",
                                "carts played lately",
                                "carts that come with cantrip",
                                "",
                                "start a cart of your own"};
  if (lists_.current() != CartList::folder) return names[static_cast<size_t>(lists_.current()) - 1];
  // A long path is cut at its start, since its end says the most.
  constexpr size_t longest = 30;
  const std::string path = displayable(library_.folder());
  return path.size() <= longest ? path : ".." + path.substr(path.size() - longest + 2);
}

void BrowserScreen::choose(const ListEntry& entry) {
  if (entry.kind == EntryKind::cart_template) {
    return shell().ask(ask_to_create(shell(), entry.info->path));
  }
  if (!is_playable(entry)) return lists_.enter(entry.info->path);
  lists_.select(lists_.selected());
  play(entry);
}

void BrowserScreen::play(const ListEntry& entry) {
  Shell& shell = this->shell();
  const std::string& path = entry.info->path;
  if (entry.kind == EntryKind::demo) {
    shell.check(shell.play_shipped(path.substr(demos_folder.size())));
    return;
  }
  const Pico8Folder& pico8 = library_.pico8();
  const std::string& id = entry.info->save_id;
  if (!pico8.has_new_save(shell.platform().fs, shell.data_folder(), id)) {
    shell.check(shell.play_file(path));
    return;
  }
  const auto afresh = [&shell, path](QuestionScreen& /*screen*/) { return shell.play_file(path); };
  const auto with_copy = [&shell, &pico8, id, afresh](QuestionScreen& screen) {
    const Status copied = pico8.copy_save(shell.platform().fs, shell.data_folder(), id);
    return copied ? afresh(screen) : copied;
  };
  shell.ask({"a save from pico-8",
             "pico-8 has a save of this game. cantrip can play on from a copy, and leaves pico-8's "
             "own as it is.",
             {{"use a copy of it", with_copy}, {"start afresh", afresh}}});
}

// Returns whether the selection is something that can be edited.
bool BrowserScreen::edit_selection() {
  const ListEntry* entry = lists_.selection();
  if (entry == nullptr || entry->kind <= EntryKind::folder) return false;
  if (is_playable(*entry)) {
    lists_.select(lists_.selected());
    shell().check(shell().edit_file(entry->info->path));
  } else {
    choose(*entry);
  }
  return true;
}

void BrowserScreen::copy_pico8_saves() {
  session::FileSystem& fs = shell().platform().fs;
  const std::vector<std::string> ids = library_.pico8().new_saves(fs, shell().data_folder());
  shell().notify(session::format_text("copied {} of pico-8's saves", ids.size()));
  for (const std::string& id : ids) {
    shell().check(library_.pico8().copy_save(fs, shell().data_folder(), id));
  }
}

}  // namespace cantrip::studio
