#include "studio/menus/cart_lists.h"

#include <algorithm>
#include <utility>

#include "base/p8scii.h"
#include "base/text.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"
#include "studio/built_in.h"

namespace cantrip::studio {
namespace {

using Kind = CartListEntry::Kind;

// By custom, a cart's first two lines are comments with its title and its author.
std::string take_comment(std::string_view& code) {
  constexpr size_t longest = 64;
  if (!trim(code).starts_with("--")) return {};
  code = trim(code);
  std::string_view line = take_line(code);
  line.remove_prefix(std::min(line.find_first_not_of("-[ "), line.size()));
  return p8scii_to_utf8(trim(line.substr(0, longest)));
}

bool is_listed_cart(const std::string& name) {
  const std::string lower = to_lower(name);
  return lower.ends_with(".p8") || lower.ends_with(".p8.png") || lower.ends_with(".p8.rom");
}

std::vector<CartListEntry> list_files(session::FileSystem& fs, const std::string& folder) {
  std::vector<CartListEntry> entries;
  const std::string parent = fs.real_path(session::join_path(folder, ".."));
  if (parent != folder) entries.push_back({Kind::parent, parent, ".."});
  for (const std::string& name : fs.list(folder)) {
    if (name.starts_with('.')) continue;
    const std::string path = session::join_path(folder, name);
    const session::FileKind kind = fs.kind(path);
    if (kind == session::FileKind::folder) entries.push_back({Kind::folder, path, name});
    if (kind == session::FileKind::file && is_listed_cart(name)) {
      entries.push_back({Kind::cart, path, cart::cart_stem(name)});
    }
  }
  std::stable_sort(
      entries.begin(), entries.end(), [](const CartListEntry& a, const CartListEntry& b) {
        return std::pair(a.kind, to_lower(a.name)) < std::pair(b.kind, to_lower(b.name));
      });
  entries.resize(std::min(entries.size(), CartLists::max_entries));
  return entries;
}

// A file that cannot be read gives an empty list here, and the shell reports it.
std::vector<CartListEntry> list_recent(const RecentCarts& recent) {
  std::vector<CartListEntry> entries;
  if (const Result<std::vector<std::string>> paths = recent.list()) {
    for (const std::string& path : *paths) {
      entries.push_back({Kind::cart, path, cart::cart_stem(path)});
    }
  }
  return entries;
}

std::vector<CartListEntry> list_shipped() {
  std::vector<CartListEntry> entries;
  for (const EmbeddedFile& file : shipped_files().files) {
    const std::string path(file.path);
    if (is_listed_cart(path)) entries.push_back({Kind::shipped_cart, path, cart::cart_stem(path)});
  }
  return entries;
}

}  // namespace

Cover Cover::of(session::FileSystem& fs, const CartListEntry& entry) {
  if (entry.kind == Kind::parent) return {"up one folder"};
  if (entry.kind == Kind::folder) return {entry.name, "folder"};
  const Result<cart::CartFile> file =
      entry.kind == Kind::cart
          ? session::read_cart_file(fs, entry.path)
          : cart::decode_cart_file(entry.path, shipped_files().find(entry.path).value_or(""));
  if (!file) return {entry.name, file.error().message};
  std::string_view code = file->code;
  Cover cover{take_comment(code), take_comment(code)};
  if (cover.title.empty()) cover.title = entry.name;
  if (file->label) cover.label = std::make_shared<Picture>(*file->label);
  return cover;
}

CartLists::CartLists(session::FileSystem& fs, const RecentCarts& recent)
    : fs_(fs), recent_(recent), folder_(fs.real_path(".")) {
  current_ = list_recent(recent).empty() ? CartList::shipped : CartList::recent;
}

void CartLists::enter(const std::string& folder) {
  current_ = CartList::folder;
  bookmark_ = std::exchange(folder_, fs_.real_path(folder));
}

std::vector<CartListEntry> CartLists::list() const {
  if (current_ == CartList::folder) return list_files(fs_, folder_);
  return current_ == CartList::recent ? list_recent(recent_) : list_shipped();
}

}  // namespace cantrip::studio
