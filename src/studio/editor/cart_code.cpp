#include "studio/editor/cart_code.h"

#include <algorithm>
#include <utility>

#include "base/p8scii.h"
#include "cart/include.h"
#include "cart/load.h"
#include "session/sandbox.h"

namespace cantrip::studio {
namespace {

void add_once(std::vector<CodeFile*>& files, CodeFile* file) {
  if (std::find(files.begin(), files.end(), file) == files.end()) files.push_back(file);
}

}  // namespace

CartCode::CartCode(session::FileSystem& fs, std::string cart, std::string root, CodeFile own)
    : fs_(fs), cart_(std::move(cart)), root_(std::move(root)) {
  files_.push_back(std::move(own));
  update_includes();
}

void CartCode::set_cart(std::string cart) {
  cart_ = std::move(cart);
  included_names_.clear();
  included_.clear();
  update_includes();
}

std::vector<CodeFile*> CartCode::of_cart() {
  std::vector<CodeFile*> files = {&own()};
  for (CodeFile* file : included_) add_once(files, file);
  return files;
}

std::vector<CodeFile*> CartCode::current() {
  std::vector<CodeFile*> files = of_cart();
  for (CodeFile& file : files_) {
    if (file.unsaved() || &file == test_) add_once(files, &file);
  }
  return files;
}

const CodeFile* CartCode::find(const std::string& path) const {
  const auto found = std::find_if(files_.begin(), files_.end(),
                                  [&path](const CodeFile& file) { return file.path() == path; });
  return found != files_.end() ? &*found : nullptr;
}

Result<CodeFile*> CartCode::open(const std::string& path) {
  for (CodeFile& file : files_) {
    if (file.path() == path) return &file;
  }
  Result<CodeFile> file = CodeFile::open({fs_, path});
  if (!file) return file.error();
  return &files_.emplace_back(std::move(*file));
}

Status CartCode::open_test(const std::string& path) {
  const Result<CodeFile*> file = open(fs_.real_path(path));
  if (!file) return file.error();
  test_ = *file;
  return {};
}

void CartCode::update_includes() {
  std::vector<std::string> names;
  for (cart::IncludeLine& line : cart::find_include_lines(utf8_to_p8scii(own().text().text()))) {
    if (std::ssize(names) < cart::max_includes) names.push_back(std::move(line.path));
  }
  if (names == included_names_) return;
  included_names_ = std::move(names);
  included_.clear();
  for (const std::string& name : included_names_) {
    if (CodeFile* file = open_include(name)) included_.push_back(file);
  }
}

CodeFile* CartCode::open_include(const std::string& name) {
  const Result<std::string> path = session::Sandbox(fs_, cart_, root_).resolve(cart_, name);
  if (!path || name.ends_with('/')) return nullptr;
  if (cart::is_library_path(name) && fs_.kind(*path) != session::FileKind::file) return nullptr;
  const Result<CodeFile*> file = open(fs_.real_path(*path));
  return file ? *file : nullptr;
}

bool CartCode::unsaved() const {
  return std::any_of(files_.begin(), files_.end(),
                     [](const CodeFile& file) { return file.unsaved(); });
}

int64_t CartCode::version() const {
  int64_t version = 0;
  for (const CodeFile& file : files_) version += file.version();
  return version;
}

}  // namespace cantrip::studio
