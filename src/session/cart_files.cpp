#include "session/cart_files.h"

#include "cart/update.h"
#include "session/cart_container.h"
#include "session/format_text.h"

namespace cantrip::session {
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

Result<cart::Cart> read_cart(FileSystem& fs, const std::string& path, const std::string& root) {
  const Result<Sandbox> sandbox = open_sandbox(fs, path, root);
  if (!sandbox) return sandbox.error();
  if (!container_file(fs, path)) return read_cart(fs, path, *sandbox);
  const Result<FoundCarts> found = read_carts(fs, path);
  return found ? found->read_cart(found->bundle.carts.front()) : found.error();
}

Result<cart::Cart> read_cart(FileSystem& fs, const std::string& path, const Sandbox& sandbox) {
  const Result<std::string> bytes = fs.read(path, cart::max_cart_file_size);
  if (!bytes) return bytes.error();
  return cart::load_cart(path, *bytes, include_resolver(fs, path, sandbox));
}

Result<cart::CartFile> read_cart_file(FileSystem& fs, const std::string& path) {
  if (container_file(fs, path)) {
    const Result<FoundCarts> found = read_carts(fs, path);
    return found ? found->read_cart_file(found->bundle.carts.front()) : found.error();
  }
  const Result<std::string> bytes = fs.read(path, cart::max_cart_file_size);
  if (!bytes) return bytes.error();
  return cart::decode_cart_file(path, *bytes);
}

cart::IncludeResolver include_resolver(FileSystem& fs, const std::string& cart, Sandbox sandbox) {
  return [&fs, cart, sandbox = std::move(sandbox), matcher = CaseMatcher(fs)](
             const std::string& name) mutable -> Result<cart::IncludedFile> {
    const Result<std::string> path = sandbox.resolve(cart, name, matcher);
    if (!path) return path.error();
    if (fs.kind(*path) == FileKind::missing) {
      return Error{{}, format_text("there is no file {}", *path)};
    }
    if (fs.kind(*path) != FileKind::file) return Error{{}, "it is not a file"};
    Result<std::string> bytes = fs.read(*path, cart::max_cart_file_size);
    if (!bytes) return bytes.error();
    return cart::IncludedFile{*path, std::move(*bytes)};
  };
}

Status write_cart_file(FileSystem& fs, const std::string& path, const cart::CartFile& file,
                       Backups* backups) {
  const std::optional<cart::CartFormat> format = cart::format_from_name(path);
  if (!format) return Error{{path}, "the name must end in .p8, .p8.png, .p8.rom or .lua"};
  return write_encoded(fs, path, cart::encode_cart_file(path, file, *format), backups);
}

Status check_can_hold_rom(FileSystem& fs, const std::string& path) {
  const FileKind kind = fs.kind(path);
  const bool can_be_file = kind == FileKind::file || kind == FileKind::missing;
  return can_be_file && !container_file(fs, path) &&
                 cart::format_from_name(path) != cart::CartFormat::lua
             ? Status{}
             : cannot_hold_rom(path);
}

Status update_cart_file(FileSystem& fs, const std::string& path, const cart::CartFile& file,
                        Backups& backups) {
  if (fs.kind(path) == FileKind::missing) return write_cart_file(fs, path, file, &backups);
  const Result<std::string> old = fs.read(path, cart::max_cart_file_size);
  if (!old) return old.error();
  const cart::CartFormat format = cart::detect_format(path, *old).value_or(cart::CartFormat::lua);
  if (format == cart::CartFormat::lua) return cannot_hold_rom(path);
  return write_encoded(fs, path, cart::update_cart(path, *old, file), &backups);
}

}  // namespace cantrip::session
