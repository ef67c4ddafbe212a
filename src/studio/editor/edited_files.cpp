#include "studio/editor/edited_files.h"

#include <algorithm>

#include "base/concat.h"
#include "cart/p8_text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

// Returns the start of a .p8 whose code begins at `first_line`, with as much header as fits.
std::string lines_before_code(int first_line) {
  if (first_line == 1) return concat(cart::stand_in_header, "__lua__\n");
  if (first_line == 2) return "__lua__\n";
  return concat("pico-8 cartridge", std::string(first_line - 2, '\n'), "__lua__\n");
}

}  // namespace

std::string EditedFiles::assets_path() const {
  const std::string& data = data_.file().path();
  if (data != code_.own().path()) return data;
  return code_.own().is_listing() ? data + ".p8" : "";
}

EditedFiles::Parts EditedFiles::parts_of(const std::string& path) {
  const std::string real = real_path(path);
  const CodeFile* code = code_.find(real);
  const bool is_cart = code == &code_.own();
  // An included file that is not on disk comes to exist when something is typed in it.
  if (code != nullptr && !is_cart && code->text().size() == 0 && !code->file().exists()) {
    code = nullptr;
  }
  return {code, is_cart ? !code->is_listing() : real == assets_path()};
}

Result<std::string> EditedFiles::read(const std::string& path, size_t limit) {
  const Parts parts = parts_of(path);
  if (!parts.is_edited()) return disk_.read(path, limit);
  Result<std::string> text = text_of(path, parts);
  if (text && text->size() > limit) return too_large(path, limit);
  return text;
}

Result<std::string> EditedFiles::text_of(const std::string& path, Parts parts) {
  if (parts.code == nullptr) return lines_before_code(3) + data_sections();
  const std::string& code = parts.code->text().text();
  if (parts.code->is_listing()) return code;
  const int first_line = parts.code->first_line();
  if (Status status = check_fits_p8(path, code, first_line); !status) return status.error();
  return concat(lines_before_code(first_line), code, '\n', parts.has_data ? data_sections() : "");
}

// The cart is read after each key, while its data seldom changes.
const std::string& EditedFiles::data_sections() {
  if (data_sections_version_ != data_.version()) {
    constexpr std::string_view empty_code = "__lua__\n\n";
    const std::string text = *cart::encode_p8("", {.rom = data_.rom(), .label = data_.label()});
    data_sections_ = text.substr(text.find(empty_code) + empty_code.size());
    data_sections_version_ = data_.version();
  }
  return data_sections_;
}

std::vector<std::string> EditedFiles::list(const std::string& path) {
  std::vector<std::string> names = disk_.list(path);
  const std::string folder = real_path(path);
  for (const CodeFile& file : code_.all()) {
    if (session::folder_of(file.path()) == folder && parts_of(file.path()).is_edited()) {
      names.push_back(session::file_name_of(file.path()));
    }
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

session::FileKind EditedFiles::kind(const std::string& path) {
  return parts_of(path).is_edited() ? session::FileKind::file : disk_.kind(path);
}

session::FileStamp EditedFiles::stamp(const std::string& path) {
  const Parts parts = parts_of(path);
  if (!parts.is_edited()) return disk_.stamp(path);
  session::FileStamp stamp{.time = 1 + (parts.has_data ? data_.version() : 0)};
  if (parts.code != nullptr) {
    stamp.time += parts.code->version();
    stamp.size = parts.code->text().size();
  }
  return stamp;
}

}  // namespace cantrip::studio
