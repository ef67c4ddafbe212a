#include "studio/library/indexer.h"

#include <algorithm>
#include <utility>

#include "cart/names.h"
#include "session/cart_container.h"
#include "session/platform/paths.h"
#include "studio/files/demos.h"
#include "studio/library/index_file.h"
#include "studio/library/multicart.h"
#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

constexpr size_t max_index_size = 64 << 20;
// The first slice is short, since nothing is listed until it ends. Each later one ends in sorting
// every cart, and so is long. Both are in milliseconds.
constexpr int first_slice = 20;
constexpr int later_slice = 400;

std::vector<ListEntry> list_demos() {
  std::vector<ListEntry> demos;
  for (const EmbeddedFile& each : shipped_files().files) {
    CartInfo info = unread_cart(demo_path(std::string(each.path)));
    if (!cart::is_cart_name(info.path)) continue;
    if (const auto file = cart::decode_cart_file(info.path, each.bytes)) describe_cart(info, *file);
    demos.push_back({ListEntry::Kind::demo, std::make_shared<CartInfo>(std::move(info))});
  }
  return demos;
}

ListEntry folder_entry(ListEntry::Kind kind, const std::string& path, const std::string& name) {
  const std::string shown = displayable(name);
  return {kind, std::make_shared<CartInfo>(CartInfo{.path = path, .name = shown, .title = shown})};
}

void sort_by_title(std::vector<ListEntry>& entries) {
  std::stable_sort(entries.begin(), entries.end(), [](const ListEntry& a, const ListEntry& b) {
    return sorting_title(*a.info) < sorting_title(*b.info);
  });
}

}  // namespace

Indexer::Indexer(const session::Platform& platform, const std::string& data_folder)
    : platform_(platform),
      index_path_(data_folder.empty() ? ""
                                      : session::join_path(data_folder, "cache/library.index")) {}

void Indexer::start(CartSources sources) {
  sources_ = std::move(sources);
  is_new_pass_ = true;
  is_scanning_ = true;
}

std::shared_ptr<const Catalog> Indexer::advance(const std::atomic<bool>& stop) {
  const bool is_first = std::exchange(is_new_pass_, false);
  if (is_first) scan_first();
  const int64_t deadline = platform_.clock.milliseconds() + (is_first ? first_slice : later_slice);
  while (has_work() && !stop && platform_.clock.milliseconds() < deadline) {
    is_scanning_ ? scan_next() : read_next();
  }
  if (!has_work()) save();
  return catalog();
}

void Indexer::load() {
  demos_ = list_demos();
  if (index_path_.empty()) return;
  const Result<std::string> bytes = platform_.fs.read_regular(index_path_, max_index_size);
  if (!bytes) return;
  for (const std::shared_ptr<const CartInfo>& info : decode_index(*bytes)) {
    items_.emplace_hint(items_.end(), info->path, Item{info});
  }
}

// The index is only a cache, so a failure to write it costs nothing but time, and is not reported.
void Indexer::save() {
  if (std::exchange(is_saved_, true) || index_path_.empty()) return;
  CartInfos carts;
  for (const auto& [path, item] : items_) {
    if (item.info->is_read) carts.push_back(item.info);
  }
  if (platform_.fs.make_folders(session::folder_of(index_path_))) {
    static_cast<void>(platform_.fs.replace_regular(index_path_, encode_index(carts)));
  }
}

// Until the library's folders have been scanned, the carts that they had last time stand for them.
void Indexer::scan_first() {
  if (demos_.empty()) load();
  for (auto& [path, item] : items_) {
    const auto holds = [&cart = path](const std::string& root) {
      return session::is_within(cart, root);
    };
    item.is_in_library = std::any_of(sources_.roots.begin(), sources_.roots.end(), holds);
    item.is_seen = false;
  }
  unread_.clear();
  visited_.clear();
  unscanned_.clear();
  for (const std::string& root : sources_.roots) unscanned_.push_back({root});

  for (const std::string& path : sources_.files) {
    if (platform_.fs.kind(path) != session::FileKind::file) continue;
    note(path, platform_.fs.stamp(path), false);
  }
  const std::string& folder = sources_.folder;
  subfolders_.clear();
  for (const std::string& name : scan(folder, false)) {
    subfolders_.push_back(
        folder_entry(ListEntry::Kind::folder, session::join_path(folder, name), name));
  }
  sort_by_title(subfolders_);
  const std::string parent = platform_.fs.real_path(session::join_path(folder, ".."));
  if (parent != folder) {
    subfolders_.insert(subfolders_.begin(), folder_entry(ListEntry::Kind::parent, parent, ".."));
  }
}

void Indexer::scan_next() {
  if (unscanned_.empty() || visited_.size() == max_folders) {
    if (std::erase_if(items_, [](const auto& item) { return !item.second.is_seen; }) > 0) {
      is_saved_ = false;
    }
    is_scanning_ = false;
    return;
  }
  const std::string folder = platform_.fs.real_path(unscanned_.front().path);
  const int depth = unscanned_.front().depth;
  unscanned_.pop_front();
  if (!visited_.insert(folder).second) return;
  for (const std::string& name : scan(folder, true)) {
    if (depth == max_depth || name == "node_modules") continue;
    unscanned_.push_back({session::join_path(folder, name), depth + 1});
  }
}

std::vector<std::string> Indexer::scan(const std::string& folder, bool is_in_library) {
  std::vector<std::string> subfolders;
  for (const std::string& name : platform_.fs.list(folder)) {
    if (name.starts_with('.')) continue;
    const std::string path = session::join_path(folder, name);
    const session::FileKind kind = platform_.fs.kind(path);
    if (kind == session::FileKind::folder) subfolders.push_back(name);
    if (kind == session::FileKind::file && session::may_hold_carts(name)) {
      note(path, platform_.fs.stamp(path), is_in_library);
    }
  }
  return subfolders;
}

void Indexer::note(const std::string& path, session::FileStamp stamp, bool is_in_library) {
  Item& item = items_[path];
  item.is_in_library = item.is_in_library || is_in_library;
  if (std::exchange(item.is_seen, true)) return;
  if (!item.info || stamp != session::FileStamp{item.info->time, item.info->size}) {
    item.info = std::make_shared<CartInfo>(unread_cart(path, stamp));
  }
  // A file may have been unreadable for a reason that its stamp does not show, such as its owner.
  if (!item.info->is_read || !item.info->problem.empty()) unread_.push_back(path);
}

void Indexer::read_next() {
  Item& item = items_.at(unread_.front());
  unread_.pop_front();
  CartInfo info = unread_cart(item.info->path, {item.info->time, item.info->size});
  read_cart_info(info, platform_.fs);
  if (item.info->is_read && info.problem == item.info->problem) return;
  item.info = std::make_shared<CartInfo>(std::move(info));
  is_saved_ = false;
}

std::shared_ptr<const Catalog> Indexer::catalog() const {
  Catalog catalog{demos_, sources_.folder, subfolders_, unread_.size()};
  // A web export is listed by its page, which has the label.
  std::set<std::string_view> scripts;
  for (const auto& [path, item] : items_) scripts.insert(item.info->script);
  for (const auto& [path, item] : items_) {
    if (item.info->is_hidden || scripts.contains(path) || !(item.is_seen || item.is_in_library)) {
      continue;
    }
    catalog.carts.push_back({.info = item.info,
                             .is_in_library = item.is_in_library,
                             .is_in_folder = session::folder_of(path) == sources_.folder,
                             .is_pico8_favourite = sources_.pico8.is_favourite(path),
                             .parts = item.info->bundled_parts});
  }
  sort_by_title(catalog.carts);
  group_parts(catalog.carts, sources_.downloads);
  return std::make_shared<Catalog>(std::move(catalog));
}

}  // namespace cantrip::studio
