#include "devtools/testing/discovery.h"

#include <set>

#include "base/text.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

class Search {
 public:
  explicit Search(session::FileSystem& fs) : fs_(fs) {}

  void add(const std::string& path) {
    // Links can lead to one place twice, or round in a circle.
    if (!visited_.insert(fs_.real_path(path)).second) return;
    if (!path.empty() && fs_.kind(path) != session::FileKind::folder) {
      files_.push_back(path);
      return;
    }
    for (const std::string& name : fs_.list(path)) {
      const std::string entry = session::normal_path(session::join_path(path, name));
      const bool is_test = name.ends_with("_test.lua") || name.ends_with("_test.p8");
      const session::FileKind kind = fs_.kind(entry);
      if (name.starts_with('.') || kind == session::FileKind::device) continue;
      if (is_test || kind == session::FileKind::folder) add(entry);
    }
  }

  std::vector<std::string> take_files() { return std::move(files_); }

 private:
  session::FileSystem& fs_;
  std::set<std::string> visited_;
  std::vector<std::string> files_;
};

}  // namespace

Result<std::vector<std::string>> find_test_files(session::FileSystem& fs,
                                                 const std::vector<std::string>& paths) {
  Search search(fs);
  if (paths.empty()) search.add("");
  for (const std::string& path : paths) {
    if (fs.kind(path) == session::FileKind::missing) return Error{{path}, "no such file or folder"};
    if (fs.kind(path) == session::FileKind::file) {
      if (const Result<cart::CartFile> file = session::read_cart_file(fs, path); !file) {
        return file.error();
      }
    }
    search.add(session::normal_path(path));
  }
  return search.take_files();
}

bool is_lua_test(const std::string& path) { return to_lower(path).ends_with(".lua"); }

}  // namespace cantrip::devtools
