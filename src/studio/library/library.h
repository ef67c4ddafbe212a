#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "studio/library/indexer.h"
#include "studio/library/library_file.h"
#include "studio/library/recent_carts.h"

namespace cantrip::studio {

// The user's carts. The indexer works in a background job and shares nothing with the window but
// the catalogs that it hands over, so nothing here ever waits for a folder or a cart to be read.
class Library {
 public:
  // `own_carts` is where the user's new carts go.
  Library(const session::Platform& platform, const std::string& data_folder, std::string own_carts,
          LibraryFile& file, const RecentCarts& recent);
  ~Library();
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  // Has every folder looked through again.
  void refresh();
  // Keeps the indexer at work, and returns whether there is a new catalog. Call it in each step.
  bool update();
  const Catalog& catalog() const { return *catalog_; }
  bool is_indexing() const { return job_ || next_sources_ || indexer_.has_work(); }
  // Returns whether any of the library's folders exists.
  bool has_folders() const;

  // The folder that is being browsed is at first the working directory, or `own_carts` if that
  // exists and the working directory has no carts.
  const std::string& folder() const { return folder_; }
  void enter(const std::string& folder);

  const LibraryRecords& records() const { return file_.records(); }
  const std::vector<std::string>& recent() const { return recent_paths_; }
  const Pico8Folder& pico8() const { return pico8_; }
  bool is_starred(const ListEntry& entry) const;
  Status set_star(const ListEntry& entry, bool is_starred);
  Status set_folder_in_library(const std::string& folder, bool is_in);
  Status set_view(bool shows_list, SortOrder order);

 private:
  std::vector<std::string> roots() const;
  bool take_catalog();

  const session::Platform& platform_;
  std::string downloads_;
  std::string own_carts_;
  LibraryFile& file_;
  const RecentCarts& recent_;
  std::vector<std::string> recent_paths_;
  Pico8Folder pico8_;
  std::string folder_;
  std::optional<CartSources> next_sources_;
  std::shared_ptr<const Catalog> catalog_ = std::make_shared<Catalog>();

  // While there is a job, these two are its own.
  Indexer indexer_;
  std::shared_ptr<const Catalog> next_catalog_;
  std::atomic<bool> stop_ = false;
  std::unique_ptr<session::Job> job_;
};

}  // namespace cantrip::studio
