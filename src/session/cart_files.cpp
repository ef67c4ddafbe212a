#include "session/cart_files.h"

#include "cart/p8_png.h"
#include "cart/p8_text.h"
#include "session/format_text.h"

namespace cantrip {
namespace {

Status write_encoded(FileSystem& fs, const std::string& path, const Result<std::string>& bytes,
                     Backups* backups) {
  if (!bytes) return bytes.error();
  return backups != nullptr ? backups->replace_file(path, *bytes) : fs.replace(path, *bytes);
}

Error cannot_hold_rom(const std::string& path) {
  return {{path}, "only a .p8, .p8.png or .p8.rom file can hold sprites, a map and sound"};
}

}  // namespace

Result<Sandbox> open_sandbox(FileSystem& fs, const std::string& cart, const std::string& root) {
  if (root.empty() || fs.kind(root) == FileKind::folder) return Sandbox(fs, cart, root);
  return Error{{root}, "--root must name a folder"};
}

Result<Cart> read_cart(FileSystem& fs, const std::string& path, const std::string& root) {
  const Result<Sandbox> sandbox = open_sandbox(fs, path, root);
  return sandbox ? read_cart(fs, path, *sandbox) : sandbox.error();
}

Result<Cart> read_cart(FileSystem& fs, const std::string& path, const Sandbox& sandbox) {
  const Result<std::string> bytes = fs.read(path, max_cart_file_size);
  if (!bytes) return bytes.error();
  return load_cart(path, *bytes, include_resolver(fs, path, sandbox));
}

Result<CartFile> read_cart_file(FileSystem& fs, const std::string& path) {
  const Result<std::string> bytes = fs.read(path, max_cart_file_size);
  if (!bytes) return bytes.error();
  return decode_cart_file(path, *bytes);
}

IncludeResolver include_resolver(FileSystem& fs, const std::string& cart, Sandbox sandbox) {
  return [&fs, cart, sandbox = std::move(sandbox),
          matcher = CaseMatcher(fs)](const std::string& name) mutable -> Result<IncludedFile> {
    const Result<std::string> path = sandbox.resolve(cart, name, matcher);
    if (!path) return path.error();
    if (fs.kind(*path) == FileKind::missing)
      return Error{{}, format_text("there is no file {}", *path)};
    if (fs.kind(*path) != FileKind::file) return Error{{}, "it is not a file"};
    Result<std::string> bytes = fs.read(*path, max_cart_file_size);
    if (!bytes) return bytes.error();
    return IncludedFile{*path, std::move(*bytes)};
  };
}

Status write_cart_file(FileSystem& fs, const std::string& path, const CartFile& file,
                       Backups* backups) {
  const std::optional<CartFormat> format = format_from_name(path);
  if (!format) return Error{{path}, "the name must end in .p8, .p8.png, .p8.rom or .lua"};
  return write_encoded(fs, path, encode_cart_file(path, file, *format), backups);
}

Status check_can_hold_rom(FileSystem& fs, const std::string& path) {
  const FileKind kind = fs.kind(path);
  const bool can_be_file = kind == FileKind::file || kind == FileKind::missing;
  return can_be_file && format_from_name(path) != CartFormat::lua ? Status{}
                                                                  : cannot_hold_rom(path);
}

Status update_cart_file(FileSystem& fs, const std::string& path, const CartFile& file,
                        Backups& backups) {
  if (fs.kind(path) == FileKind::missing) return write_cart_file(fs, path, file, &backups);
  const Result<std::string> old = fs.read(path, max_cart_file_size);
  if (!old) return old.error();
  const CartFormat format = detect_format(path, *old).value_or(CartFormat::lua);
  if (format == CartFormat::lua) return cannot_hold_rom(path);
  return write_encoded(fs, path,
                       format == CartFormat::p8    ? update_p8(path, *old, file)
                       : format == CartFormat::png ? update_p8_png(path, *old, file)
                                                   : encode_cart_file(path, file, format),
                       &backups);
}

}  // namespace cantrip
