#pragma once

#include <string>

#include "session/platform/file_system.h"
#include "studio/editor/cart_code.h"
#include "studio/editor/cart_data.h"

namespace cantrip::studio {

// A read-only view of a file system, in which the files that are being edited read as they are in
// the editors, saved or not. A cart in any format reads as a .p8, and a .lua as itself.
class EditedFiles final : public session::FileSystem {
 public:
  EditedFiles(session::FileSystem& disk, const CartCode& code, const CartData& data)
      : disk_(disk), code_(code), data_(data) {}

  // Returns where the view has the data, if that is not in the cart that is run. A .lua has no
  // data, so what is drawn for it is given a file that exists only here.
  std::string assets_path() const;

  Result<std::string> read(const std::string& path, size_t limit) override;
  std::vector<std::string> list(const std::string& path) override;
  session::FileKind kind(const std::string& path) override;
  session::FileStamp stamp(const std::string& path) override;
  std::string real_path(const std::string& path) override { return disk_.real_path(path); }
  bool is_same_file(const std::string& a, const std::string& b) override {
    return disk_.is_same_file(a, b);
  }

  Status replace(const std::string& path, std::string_view /*bytes*/) override {
    return check_writable(path);
  }
  Status append(const std::string& path, std::string_view /*bytes*/) override {
    return check_writable(path);
  }
  Status make_folders(const std::string& path) override { return check_writable(path); }
  void remove(const std::string& /*path*/) override {}
  Status check_writable(const std::string& path) override {
    return Error{{path}, "cannot write: this is the editors' view of the file"};
  }

 private:
  // What the editors hold of one file.
  struct Parts {
    const CodeFile* code = nullptr;
    bool has_data = false;

    bool is_edited() const { return code != nullptr || has_data; }
  };

  Parts parts_of(const std::string& path);
  Result<std::string> text_of(const std::string& path, Parts parts);
  const std::string& data_sections();

  session::FileSystem& disk_;
  const CartCode& code_;
  const CartData& data_;
  std::string data_sections_;
  int64_t data_sections_version_ = -1;
};

}  // namespace cantrip::studio
