#include "session/cart_library.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "cart/names.h"
#include "cart/overlay.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

constexpr size_t max_cached_carts = 64;

std::vector<FileStamp> stamps_of(FileSystem& fs, const cart::Cart& cart) {
  std::vector<FileStamp> stamps;
  for (const Source::Origin& origin : cart.source.origins) {
    stamps.push_back(fs.stamp(origin.place.file));
  }
  return stamps;
}

}  // namespace

Result<cart::Cart> CartLibrary::start_with(cart::Cart cart) {
  first_ = cart;
  if (data_.in_memory() && stored_.empty() && in_memory_.empty()) return cart;
  const Result<cart::Rom> rom = stored_rom(cart.name, cart);
  if (!rom) return rom.error();
  cart.original_rom = std::make_shared<cart::Rom>(std::exchange(cart.rom, *rom));
  return cart;
}

std::string CartLibrary::downloads() const { return join_path(data_.path(), "carts"); }

const Sandbox& CartLibrary::sandbox_for(const std::string& from) {
  if (!sandbox_) {
    sandbox_.emplace(fs_, first_.name, root_);
    if (!data_.in_memory()) download_sandbox_.emplace(fs_, "", downloads());
  }
  const bool downloaded =
      from != first_.name && download_sandbox_ && download_sandbox_->holds(from);
  return downloaded ? *download_sandbox_ : *sandbox_;
}

// A state says which cart is running, and it may have been forged. The system would cut a name
// short at a zero byte, after the sandbox had judged the whole of it.
Status CartLibrary::check_caller(const std::string& from) const {
  constexpr size_t longest_name = 4096;
  if (from == first_.name) return {};
  if (from.size() <= longest_name && from.find('\0') == std::string::npos &&
      fs_.kind(folder_of(from)) == FileKind::folder) {
    return {};
  }
  return Error{{},
               format_text("the running cart, {}, is in no folder that is here", excerpt(from))};
}

// Returns whether the cart exists as a file or as an overlay. An unreadable overlay counts, so that
// opening the cart reports it.
bool CartLibrary::exists(const std::string& from, const std::string& path) {
  if (fs_.kind(path) == FileKind::file || unwritten_.contains(fs_.real_path(path))) return true;
  const Result<std::optional<cart::Overlay>> overlay = overlay_of(from, cart::blank_cart(path));
  return !overlay || overlay->has_value();
}

// Returns the path of the cart that `from` calls `name`. If there is no such cart, it is the path
// at which cstore() would make it.
Result<std::string> CartLibrary::locate(const std::string& from, const std::string& name) {
  if (name.empty() && from == first_.name) return from;
  if (Status status = check_caller(from); !status) return status.error();
  if (name.starts_with('#')) return locate_download(from, to_lower(name.substr(1)));
  const std::string wanted = name.empty() ? file_name_of(from) : name;
  const Sandbox& sandbox = sandbox_for(from);
  CaseMatcher matcher(fs_);
  for (const std::string& candidate : cart::possible_cart_names(wanted)) {
    Result<std::string> path = sandbox.resolve(from, candidate, matcher);
    if (!path) {
      return Error{{}, format_text("{} is refused: {}", excerpt(wanted), path.error().message)};
    }
    if (fs_.real_path(*path) == fs_.real_path(first_.name)) return first_.name;
    if (exists(from, *path)) return path;
  }
  return sandbox.resolve(from, cart::new_cart_name(wanted), matcher);
}

Result<std::string> CartLibrary::locate_download(const std::string& from, const std::string& id) {
  if (!cart::is_download_id(id)) {
    return Error{{}, format_text("{} is not the id of a cart", excerpt("#" + id))};
  }
  std::vector<std::string> neighbours = {from, first_.name};
  if (!data_.in_memory()) neighbours.push_back(join_path(downloads(), id));
  for (const std::string& neighbour : neighbours) {
    if (const auto name = cart::find_download(fs_.list(folder_of(neighbour)), id)) {
      return sandbox_for(neighbour).resolve(neighbour, *name);
    }
  }
  return Error{{},
               format_text("there is no cart #{} here. Download {}.p8.png from the PICO-8 BBS and "
                           "put it in {}{}",
                           id, id, fs_.real_path(folder_of(from)),
                           data_.in_memory() ? "" : format_text(", or run `cantrip get {}`", id))};
}

// Carts stream data with reload() on every frame, so a file is decoded again only if it changes.
Result<cart::Cart> CartLibrary::original(const std::string& path) {
  if (path == first_.name) return first_;
  if (fs_.kind(path) != FileKind::file) {
    return cart::blank_cart(path);
  }
  const auto cached = cache_.find(path);
  if (cached != cache_.end() && cached->second.stamps == stamps_of(fs_, cached->second.cart)) {
    return cached->second.cart;
  }
  Result<cart::Cart> cart = read_cart(fs_, path, sandbox_for(path));
  if (cache_.size() == max_cached_carts) cache_.erase(cache_.begin());
  if (cart) cache_[path] = {*cart, stamps_of(fs_, *cart)};
  return cart;
}

cart::Cart CartLibrary::caller(const std::string& from) {
  if (from != first_.name && !sandbox_for(from).holds(from)) return cart::blank_cart(from);
  Result<cart::Cart> cart = original(from);
  return cart ? std::move(*cart) : cart::blank_cart(from);
}

Result<std::optional<cart::Overlay>> CartLibrary::overlay_of(const std::string& from,
                                                             const cart::Cart& cart) {
  if (write_carts_) return std::optional<cart::Overlay>();
  if (!data_.in_memory()) {
    Result<std::optional<cart::Overlay>> overlay = overlays_.read(cart, caller(from));
    if (!overlay || *overlay) return overlay;
  }
  const auto kept = in_memory_.find(fs_.real_path(cart.name));
  if (kept == in_memory_.end()) return std::optional<cart::Overlay>();
  kept->second.overlay.drop_edited_bytes(cart.rom);
  return std::optional(kept->second.overlay);
}

Result<cart::Rom> CartLibrary::stored_rom(const std::string& from, const cart::Cart& cart) {
  const auto unwritten = unwritten_.find(fs_.real_path(cart.name));
  if (unwritten != unwritten_.end()) return unwritten->second.rom;
  const Result<std::optional<cart::Overlay>> overlay = overlay_of(from, cart);
  if (!overlay) return overlay.error();
  return *overlay ? (*overlay)->applied_to(cart.rom) : cart.rom;
}

Result<cart::Cart> CartLibrary::find(const std::string& from, const std::string& name) {
  const Result<std::string> path = locate(from, name);
  if (!path) return path.error();
  if (*path != first_.name && !exists(from, *path)) {
    return Error{{}, format_text("there is no cart {}", *path)};
  }
  Result<cart::Cart> cart = original(*path);
  if (!cart) return cart;
  const Result<cart::Rom> rom = stored_rom(from, *cart);
  if (!rom) return rom.error();
  cart->rom = *rom;
  return cart;
}

Result<std::string> CartLibrary::store(const std::string& from, const std::string& name,
                                       int address, std::span<const uint8_t> bytes) {
  const Result<std::string> path = locate(from, name);
  if (!path) return path.error();
  const Status can_hold = write_carts_ ? check_can_hold_rom(fs_, *path) : Status{};
  if (!can_hold) return can_hold.error();
  const Result<cart::Cart> cart = original(*path);
  if (!cart) return cart.error();
  const std::string real = fs_.real_path(*path);
  if (!stored_.contains(real) && stored_.size() >= cart::max_stored_carts) {
    return cart::too_many_stored_carts();
  }
  stored_.insert(real);
  if (!write_carts_) return store_in_overlay(from, *cart, address, bytes);
  if (Status status = store_in_cart(*cart, address, bytes); !status) return status.error();
  return std::string();
}

Result<std::string> CartLibrary::store_in_overlay(const std::string& from, const cart::Cart& cart,
                                                  int address, std::span<const uint8_t> bytes) {
  const Result<std::optional<cart::Overlay>> found = overlay_of(from, cart);
  if (!found) return found.error();
  cart::Overlay overlay = found->value_or(cart::Overlay{});
  if (Status status = overlay.store(cart.rom, address, bytes); !status) return status.error();
  if (data_.in_memory()) {
    in_memory_[fs_.real_path(cart.name)] = {cart.name, std::move(overlay)};
    return std::string();
  }
  in_memory_.erase(fs_.real_path(cart.name));
  return overlays_.write(cart, std::move(overlay), address, bytes.size());
}

Status CartLibrary::store_in_cart(const cart::Cart& cart, int address,
                                  std::span<const uint8_t> bytes) {
  PendingWrite& change =
      unwritten_.try_emplace(fs_.real_path(cart.name), PendingWrite{cart.rom}).first->second;
  if (Status status = cart::copy_into(change.rom, address, bytes); !status) return status;
  for (size_t i = 0; i < bytes.size(); ++i) change.is_stored.set(address + i);
  return {};
}

console::OverlaysByCart CartLibrary::overlays_in_memory() const {
  console::OverlaysByCart overlays;
  for (const auto& [real, kept] : in_memory_) overlays[kept.cart] = kept.overlay;
  return overlays;
}

void CartLibrary::restore(const console::OverlaysByCart& overlays) {
  in_memory_.clear();
  for (const auto& [cart, overlay] : overlays) in_memory_[fs_.real_path(cart)] = {cart, overlay};
  if (!data_.in_memory() || write_carts_) return;
  stored_.clear();
  for (const auto& [real, kept] : in_memory_) stored_.insert(real);
}

Status CartLibrary::rewrite(const std::string& path, const PendingWrite& change) {
  Result<cart::CartFile> file =
      fs_.kind(path) == FileKind::missing ? cart::CartFile{} : read_cart_file(fs_, path);
  if (!file) return file.error();
  for (size_t address = 0; address < change.rom.size(); ++address) {
    if (change.is_stored[address]) file->rom[address] = change.rom[address];
  }
  if (Status status = update_cart_file(fs_, path, *file, backups_); !status) return status;
  if (path == fs_.real_path(first_.name)) first_.rom = change.rom;
  cache_.clear();
  return {};
}

std::vector<Error> CartLibrary::flush() {
  std::vector<Error> failures;
  for (auto cart = unwritten_.begin(); cart != unwritten_.end();) {
    const Status status = rewrite(cart->first, cart->second);
    if (!status) failures.push_back(status.error());
    cart = status ? unwritten_.erase(cart) : std::next(cart);
  }
  return failures;
}

std::string CartLibrary::current_folder(const std::string& from) {
  if (!check_caller(from)) return "/";
  const std::string& root = sandbox_for(from).root();
  std::string folder = fs_.real_path(folder_of(from));
  if (!is_within(folder, root)) return "/";
  std::string path = "/";
  for (; folder.size() > root.size(); folder = folder_of(folder)) {
    path.insert(0, '/' + file_name_of(folder));
  }
  return path;
}

Result<std::vector<std::string>> CartLibrary::list(const std::string& from,
                                                   const std::string& folder) {
  if (Status status = check_caller(from); !status) return status.error();
  const Sandbox& sandbox = sandbox_for(from);
  const Result<std::string> path = sandbox.resolve(from, folder);
  if (!path) {
    return Error{{}, format_text("{} is refused: {}", excerpt(folder), path.error().message)};
  }
  if (fs_.kind(*path) != FileKind::folder) {
    return Error{{}, format_text("there is no folder {}", *path)};
  }
  std::vector<std::string> names;
  for (const std::string& name : fs_.list(*path)) {
    if (name.starts_with('.')) continue;
    const FileKind kind = fs_.kind(join_path(*path, name));
    if (kind == FileKind::folder) names.push_back(name + "/");
    if (kind == FileKind::file && cart::is_cart_name(name)) names.push_back(name);
  }
  return names;
}

}  // namespace cantrip::session
