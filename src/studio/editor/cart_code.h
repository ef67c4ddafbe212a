#pragma once

#include <deque>
#include <string>
#include <vector>

#include "studio/editor/code_file.h"

namespace cantrip::studio {

// All the code of a cart that is being edited: its own, and that of the files which it includes.
// A file that has been opened stays open, so its address and its history last.
class CartCode {
 public:
  // `cart` is the path that is run, and `root` is what --root says.
  CartCode(session::FileSystem& fs, std::string cart, std::string root, CodeFile own);

  const std::string& cart() const { return cart_; }
  void set_cart(std::string cart);
  CodeFile& own() { return files_.front(); }
  const CodeFile& own() const { return files_.front(); }
  // Returns the cart's own code and the files that it includes.
  std::vector<CodeFile*> of_cart();
  // Returns those, the test, and any others with unsaved edits.
  std::vector<CodeFile*> current();
  const std::deque<CodeFile>& all() const { return files_; }
  // Each takes a real path. find() returns null if the file is not open.
  const CodeFile* find(const std::string& path) const;
  Result<CodeFile*> open(const std::string& path);
  // Opens a test of the cart's, to be edited with it.
  Status open_test(const std::string& path);

  // Follows the cart's #include lines as they are now. One that names no usable file is skipped.
  void update_includes();
  // Returns null for one of cantrip's libraries, and for a file that cannot be edited.
  CodeFile* open_include(const std::string& name);

  bool unsaved() const;
  int64_t version() const;

 private:
  session::FileSystem& fs_;
  std::string cart_;
  std::string root_;
  std::deque<CodeFile> files_;
  std::vector<std::string> included_names_;
  std::vector<CodeFile*> included_;
  const CodeFile* test_ = nullptr;
};

}  // namespace cantrip::studio
