#include "devtools/testing/discovery.h"

#include <set>

#include "base/text.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"

namespace cantrip {
namespace {

class Search {
 public:
  explicit Search(FileSystem& fs) : fs_(fs) {}

  void add(const std::string& path) {
    // Links can lead to one place twice, or round in a circle.
    if (!visited_.insert(fs_.real_path(path)).second) return;
    if (!path.empty() && fs_.kind(path) != FileKind::folder) {
      files_.push_back(path);
      return;
    }
    for (const std::string& name : fs_.list(path)) {
      const std::string entry = normal_path(join_path(path, name));
      const bool is_test = name.ends_with("_test.lua") || name.ends_with("_test.p8");
      const FileKind kind = fs_.kind(entry);
      if (name.starts_with('.') || kind == FileKind::device) continue;
      if (is_test || kind == FileKind::folder) add(entry);
    }
  }

  std::vector<std::string> take_files() { return std::move(files_); }

 private:
  FileSystem& fs_;
  std::set<std::string> visited_;
  std::vector<std::string> files_;
};

}  // namespace

Result<std::vector<std::string>> find_test_files(FileSystem& fs,
                                                 const std::vector<std::string>& paths) {
  Search search(fs);
  if (paths.empty()) search.add("");
  for (const std::string& path : paths) {
    if (fs.kind(path) == FileKind::missing) return Error{{path}, "no such file or folder"};
    if (fs.kind(path) == FileKind::file) {
      if (const Result<CartFile> file = read_cart_file(fs, path); !file) return file.error();
    }
    search.add(normal_path(path));
  }
  return search.take_files();
}

bool is_lua_test(const std::string& path) { return to_lower(path).ends_with(".lua"); }

}  // namespace cantrip
