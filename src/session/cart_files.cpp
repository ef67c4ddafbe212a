#include "session/cart_files.h"

#include "cart/p8_png.h"
#include "cart/p8_text.h"
#include "os/files.h"
#include "os/paths.h"

namespace cantrip {
namespace {

Status write_encoded(const std::string& path, const Result<std::string>& bytes, Backups* backups) {
  if (!bytes) return bytes.error();
  return backups != nullptr ? backups->replace_file(path, *bytes) : write_file(path, *bytes);
}

Error cannot_hold_rom(const std::string& path) {
  return {{path}, "only a .p8, .p8.png or .p8.rom file can hold sprites, a map and sound"};
}

}  // namespace

Result<Sandbox> open_sandbox(const std::string& cart, const std::string& root) {
  if (root.empty() || file_kind(root) == FileKind::folder) return Sandbox(cart, root);
  return Error{{root}, "--root must name a folder"};
}

Result<Cart> read_cart(const std::string& path, const std::string& root) {
  const Result<Sandbox> sandbox = open_sandbox(path, root);
  return sandbox ? read_cart(path, *sandbox) : sandbox.error();
}

Result<Cart> read_cart(const std::string& path, const Sandbox& sandbox) {
  const Result<std::string> bytes = read_file(path, max_cart_file_size);
  if (!bytes) return bytes.error();
  return load_cart(path, *bytes, include_resolver(path, sandbox));
}

Result<CartFile> read_cart_file(const std::string& path) {
  const Result<std::string> bytes = read_file(path, max_cart_file_size);
  if (!bytes) return bytes.error();
  return decode_cart_file(path, *bytes);
}

IncludeResolver include_resolver(const std::string& cart, Sandbox sandbox) {
  return [cart, sandbox = std::move(sandbox),
          matcher = CaseMatcher()](const std::string& name) mutable -> Result<IncludedFile> {
    const Result<std::string> path = sandbox.resolve(cart, name, matcher);
    if (!path) return path.error();
    if (file_kind(*path) == FileKind::missing) return Error{{}, "there is no file " + *path};
    if (file_kind(*path) != FileKind::file) return Error{{}, "it is not a file"};
    Result<std::string> bytes = read_file(*path, max_cart_file_size);
    if (!bytes) return bytes.error();
    return IncludedFile{*path, std::move(*bytes)};
  };
}

Status write_cart_file(const std::string& path, const CartFile& file, Backups* backups) {
  const std::optional<CartFormat> format = format_from_name(path);
  if (!format) return Error{{path}, "the name must end in .p8, .p8.png, .p8.rom or .lua"};
  return write_encoded(path, encode_cart_file(path, file, *format), backups);
}

Status check_can_hold_rom(const std::string& path) {
  const FileKind kind = file_kind(path);
  const bool can_be_file = kind == FileKind::file || kind == FileKind::missing;
  return can_be_file && format_from_name(path) != CartFormat::lua ? Status{}
                                                                  : cannot_hold_rom(path);
}

Status update_cart_file(const std::string& path, const CartFile& file, Backups& backups) {
  if (file_kind(path) == FileKind::missing) return write_cart_file(path, file, &backups);
  const Result<std::string> old = read_file(path, max_cart_file_size);
  if (!old) return old.error();
  const CartFormat format = detect_format(path, *old).value_or(CartFormat::lua);
  if (format == CartFormat::lua) return cannot_hold_rom(path);
  return write_encoded(path,
                       format == CartFormat::p8    ? update_p8(path, *old, file)
                       : format == CartFormat::png ? update_p8_png(path, *old, file)
                                                   : encode_cart_file(path, file, format),
                       &backups);
}

}  // namespace cantrip
