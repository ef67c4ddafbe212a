#include "studio/library/library.h"

#include <algorithm>
#include <utility>

#include "cart/names.h"
#include "session/platform/paths.h"

namespace cantrip::studio {

Library::Library(const session::Platform& platform, const std::string& data_folder,
                 std::string own_carts, LibraryFile& file, const RecentCarts& recent)
    : platform_(platform),
      downloads_(data_folder.empty()
                     ? ""
                     : platform.fs.real_path(session::join_path(data_folder, "carts"))),
      own_carts_(std::move(own_carts)),
      file_(file),
      recent_(recent),
      pico8_(Pico8Folder::find(platform)),
      folder_(platform.fs.real_path(".")),
      indexer_(platform, data_folder) {
  if (platform.fs.kind(own_carts_) != session::FileKind::folder) return;
  const std::vector<std::string> names = platform.fs.list(folder_);
  if (std::none_of(names.begin(), names.end(), cart::is_cart_name)) folder_ = own_carts_;
}

Library::~Library() {
  stop_ = true;
  job_.reset();
  indexer_.save();
}

std::vector<std::string> Library::roots() const {
  std::vector<std::string> roots(records().folders.begin(), records().folders.end());
  roots.insert(roots.end(), {downloads_, own_carts_, pico8_.carts, pico8_.downloads});
  std::erase(roots, "");
  return roots;
}

bool Library::has_folders() const {
  const std::vector<std::string> folders = roots();
  return std::any_of(folders.begin(), folders.end(), [this](const std::string& folder) {
    return platform_.fs.kind(folder) == session::FileKind::folder;
  });
}

// A list of recent carts that cannot be read counts as empty here, and the shell reports it.
void Library::refresh() {
  const Result<std::vector<std::string>> recent = recent_.list();
  recent_paths_ = recent ? *recent : std::vector<std::string>();
  next_sources_ = {roots(), folder_, recent_paths_, downloads_, pico8_};
  for (const auto& [cart, is_starred] : records().stars) {
    if (is_starred) next_sources_->files.push_back(cart);
  }
  stop_ = true;
}

bool Library::update() {
  const bool has_changed = take_catalog();
  if (job_ || !is_indexing()) return has_changed;
  if (next_sources_) indexer_.start(*std::exchange(next_sources_, std::nullopt));
  stop_ = false;
  job_ = platform_.tasks.start([this] { next_catalog_ = indexer_.advance(stop_); });
  return take_catalog() || has_changed;
}

bool Library::take_catalog() {
  if (!job_ || !job_->is_done()) return false;
  job_.reset();
  // The old catalog is left for the next job to free.
  std::swap(catalog_, next_catalog_);
  return true;
}

void Library::enter(const std::string& folder) {
  folder_ = platform_.fs.real_path(folder);
  refresh();
}

bool Library::is_starred(const ListEntry& entry) const {
  const auto found = records().stars.find(entry.info->path);
  return found != records().stars.end() ? found->second : entry.is_pico8_favourite;
}

Status Library::set_star(const ListEntry& entry, bool is_starred) {
  return file_.change([&](LibraryRecords& records) {
    records.stars[entry.info->path] = is_starred;
    if (!is_starred && !entry.is_pico8_favourite) records.stars.erase(entry.info->path);
  });
}

Status Library::set_folder_in_library(const std::string& folder, bool is_in) {
  if (records().folders.contains(folder) == is_in) return {};
  Status changed = file_.change([&](LibraryRecords& records) {
    records.folders.erase(folder);
    if (is_in) records.folders.insert(folder);
  });
  refresh();
  return changed;
}

Status Library::set_view(bool shows_list, SortOrder order) {
  return file_.change([&](LibraryRecords& records) {
    records.shows_list = shows_list;
    records.order = order;
  });
}

}  // namespace cantrip::studio
