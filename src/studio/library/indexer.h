#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "session/platform/platform.h"
#include "studio/library/cart_info.h"
#include "studio/library/pico8_folder.h"

namespace cantrip::studio {

// Where to look for carts. All paths are real ones.
struct CartSources {
  std::vector<std::string> roots;  // the library's folders, each with all that lies beneath it
  std::string folder;              // the one that is being browsed
  std::vector<std::string> files;  // carts that have been played or starred, wherever they are
  std::string downloads;
  Pico8Folder pico8;
};

// All that the indexer had found at one moment. It never changes, so any thread may read it.
struct Catalog {
  std::vector<ListEntry> carts;  // by title, with the demos among them
  std::string folder;
  std::vector<ListEntry> subfolders;  // of that, after its parent
  size_t unread = 0;
};

// Finds carts and reads them, a slice of the work at a time. It is for one thread at a time.
class Indexer {
 public:
  static constexpr int max_depth = 8;
  static constexpr size_t max_folders = 20000;

  Indexer(const session::Platform& platform, const std::string& data_folder);

  // Starts to look through these again. A cart whose file has not changed is not read again.
  void start(CartSources sources);
  bool has_work() const { return is_scanning_ || !unread_.empty(); }
  // Works for a fraction of a second, or until `stop` is set.
  std::shared_ptr<const Catalog> advance(const std::atomic<bool>& stop);
  // Writes the index file, if that is out of date.
  void save();

 private:
  struct Item {
    std::shared_ptr<const CartInfo> info;
    bool is_in_library = false;
    bool is_seen = false;  // since start()
  };
  struct Folder {
    std::string path;
    int depth = 0;
  };

  void load();
  void scan_first();
  void scan_next();
  // Notes the carts in a folder, and returns the names of the folders in it.
  std::vector<std::string> scan(const std::string& folder, bool is_in_library);
  void note(const std::string& path, session::FileStamp stamp, bool is_in_library);
  void read_next();
  std::shared_ptr<const Catalog> catalog() const;

  const session::Platform& platform_;
  std::string index_path_;
  CartSources sources_;
  std::map<std::string, Item> items_;  // by path
  std::vector<ListEntry> demos_;
  std::vector<ListEntry> subfolders_;
  std::deque<Folder> unscanned_;
  std::set<std::string> visited_;  // so that a link to a folder above ends somewhere
  std::deque<std::string> unread_;
  bool is_new_pass_ = false;
  bool is_scanning_ = false;
  bool is_saved_ = true;
};

}  // namespace cantrip::studio
