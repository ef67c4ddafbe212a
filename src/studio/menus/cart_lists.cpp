#include "studio/menus/cart_lists.h"

#include <algorithm>
#include <utility>

#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/shared/quiet_host.h"
#include "devtools/writing/new_project.h"
#include "session/cart_files.h"
#include "session/platform/memory_file_system.h"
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

std::vector<CartListEntry> list_templates() {
  std::vector<CartListEntry> entries;
  entries.reserve(devtools::templates.size());
  for (const devtools::Template& each : devtools::templates) {
    entries.push_back({Kind::cart_template, std::string(each.name), std::string(each.name)});
  }
  return entries;
}

// A template has no label, since every cart that is made from it would keep that. So it is run.
std::shared_ptr<const Picture> first_picture_of(const session::Platform& platform,
                                                const std::string& template_name) {
  constexpr int steps = 8;
  session::MemoryFileSystem fs;
  const Result<std::string> path = devtools::create_project(fs, "game", template_name);
  Result<cart::Cart> cart = path ? session::read_cart(fs, *path) : path.error();
  if (!cart) return nullptr;
  devtools::QuietHost host(platform, "");
  console::Console console(std::move(*cart), host);
  for (int step = 0; step < steps; ++step) console.step({});
  return std::make_shared<Picture>(console.picture());
}

}  // namespace

Cover Cover::of(const session::Platform& platform, const CartListEntry& entry) {
  if (entry.kind == Kind::cart_template) {
    const auto is_named = [&](const devtools::Template& each) { return each.name == entry.name; };
    const auto found =
        std::find_if(devtools::templates.begin(), devtools::templates.end(), is_named);
    return {"start a cart of your own", std::string(found->summary),
            first_picture_of(platform, entry.name)};
  }
  if (entry.kind == Kind::parent) return {"up one folder"};
  if (entry.kind == Kind::folder) return {entry.name, "folder"};
  const Result<cart::CartFile> file =
      entry.kind == Kind::cart
          ? session::read_cart_file(platform.fs, entry.path)
          : cart::decode_cart_file(entry.path, shipped_files().find(entry.path).value_or(""));
  if (!file) return {entry.name, file.error().message};
  std::string_view code = file->code;
  Cover cover{take_comment(code), take_comment(code)};
  if (cover.title.empty()) cover.title = entry.name;
  if (file->label) cover.label = std::make_shared<Picture>(*file->label);
  return cover;
}

CartLists::CartLists(session::FileSystem& fs, const RecentCarts& recent, std::string carts_folder)
    : fs_(fs), recent_(recent), folder_(fs.real_path(".")), carts_folder_(std::move(carts_folder)) {
  current_ = list_recent(recent).empty() ? CartList::shipped : CartList::recent;
}

void CartLists::select(CartList list) {
  current_ = list;
  if (list != CartList::folder || carts_folder_.empty()) return;
  const std::vector<std::string> names = fs_.list(folder_);
  if (fs_.kind(carts_folder_) == session::FileKind::folder &&
      std::none_of(names.begin(), names.end(), is_listed_cart)) {
    folder_ = carts_folder_;
  }
}

void CartLists::enter(const std::string& folder) {
  carts_folder_.clear();
  current_ = CartList::folder;
  bookmark_ = std::exchange(folder_, fs_.real_path(folder));
}

std::vector<CartListEntry> CartLists::list() const {
  if (current_ == CartList::folder) return list_files(fs_, folder_);
  if (current_ == CartList::templates) return list_templates();
  return current_ == CartList::recent ? list_recent(recent_) : list_shipped();
}

}  // namespace cantrip::studio
