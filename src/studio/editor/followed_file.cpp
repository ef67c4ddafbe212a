#include "studio/editor/followed_file.h"

#include <utility>

#include "cart/cart_file.h"

namespace cantrip::studio {

FollowedFile::FollowedFile(session::FileSystem& fs, std::string path)
    : fs_(&fs), path_(std::move(path)) {
  const cart::CartFormat format = cart::format_from_name(path_).value_or(cart::CartFormat::lua);
  if (format != cart::CartFormat::lua && !exists()) {
    bytes_ = *cart::encode_cart_file(path_, {}, format);
  }
}

// Many programs save by emptying a file and then filling it, so an empty file is believed only at
// the second look.
bool FollowedFile::has_changed() {
  const session::FileStamp stamp = fs_->stamp(path_);
  const bool was_empty = std::exchange(was_empty_, stamp.size == 0);
  return stamp != stamp_ && (stamp.size > 0 || was_empty);
}

Result<std::string> FollowedFile::read() {
  stamp_ = fs_->stamp(path_);
  if (!exists()) return bytes_;
  return fs_->read_regular(path_, cart::max_cart_file_size);
}

}  // namespace cantrip::studio
