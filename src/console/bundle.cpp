#include "console/bundle.h"

#include <algorithm>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/load.h"
#include "cart/names.h"
#include "cart/overlay.h"

namespace cantrip::console {
namespace {

// To PICO-8, "/" is the top of its own folder of carts.
Result<std::string> path_in_bundle(const std::string& from, const std::string& name) {
  return name.starts_with('/') ? cart::path_from("", name.substr(1)) : cart::path_from(from, name);
}

}  // namespace

std::optional<std::string> Bundle::find_file(const std::string& path) const {
  if (files.contains(path)) return path;
  const std::string wanted = cart::loose_form(path);
  for (const auto& [candidate, bytes] : files) {
    if (cart::loose_form(candidate) == wanted) return candidate;
  }
  return std::nullopt;
}

Result<cart::Cart> Bundle::read_cart(const std::string& path) const {
  const auto cart = files.find(path);
  if (cart == files.end()) return Error{{path}, "there is no such file"};
  return cart::load_cart(path, cart->second,
                         [&](const std::string& name) -> Result<cart::IncludedFile> {
                           const Result<std::string> wanted = path_in_bundle(path, name);
                           if (!wanted) return wanted.error();
                           const std::optional<std::string> file = find_file(*wanted);
                           if (!file) return Error{{}, "that file did not come with the cart"};
                           return cart::IncludedFile{*file, files.at(*file)};
                         });
}

std::string cart_title(const cart::Cart& cart) {
  std::string_view code = cart.source.text;
  const std::string_view line = take_line(code);
  const size_t start = line.find_first_not_of("-/ \t");
  const bool comment =
      (line.starts_with("--") && !line.starts_with("--[")) || line.starts_with("//");
  if (!comment || start == std::string_view::npos) return cart::cart_stem(cart.name);
  constexpr size_t longest = 80;
  return p8scii_to_utf8(trim(line.substr(start, longest)));
}

Result<cart::Cart> BundledCarts::start_with(const std::string& path) {
  decoded_.clear();
  stored_.clear();
  const Result<cart::Cart> plain = original(path);
  if (!plain) return plain.error();
  game_ = concat(cart_title(*plain), '\n', cart::last_part(path));
  game_code_ = plain->source.text;
  game_sketch_ = cart::sketch_code(game_code_);
  Result<cart::Cart> cart = find(path, "");
  if (cart) cart->original_rom = std::make_shared<cart::Rom>(plain->rom);
  return cart;
}

// PICO-8's exports keep no folders, so games made for them name their carts without any.
std::optional<std::string> BundledCarts::locate_anywhere(const std::string& name) const {
  std::vector<std::string> paths;
  std::vector<std::string> names;
  for (const auto& [path, bytes] : bundle_.files) {
    paths.push_back(path);
    names.push_back(cart::loose_form(cart::last_part(path)));
  }
  const std::vector<std::string> candidates =
      name.starts_with('#')
          ? std::vector{cart::find_download(names, to_lower(name.substr(1))).value_or("")}
          : cart::possible_cart_names(cart::loose_form(name));
  const auto found =
      std::find_first_of(names.begin(), names.end(), candidates.begin(), candidates.end());
  return found == names.end() ? std::nullopt : std::optional(paths[found - names.begin()]);
}

// If there is no such cart, the result is where cstore() would make it.
Result<std::string> BundledCarts::locate(const std::string& from, const std::string& name) const {
  if (name.empty()) return from;
  const Result<std::string> path = path_in_bundle(from, name);
  if (!path) return path.error();
  for (const std::string& candidate : cart::possible_cart_names(*path)) {
    if (const auto file = bundle_.find_file(candidate)) return *file;
  }
  return locate_anywhere(name).value_or(cart::new_cart_name(*path));
}

// Carts stream data with reload() on every frame, so each is decoded only once.
Result<cart::Cart> BundledCarts::original(const std::string& path) {
  if (!bundle_.files.contains(path)) return cart::blank_cart(path);
  if (const auto cart = decoded_.find(path); cart != decoded_.end()) return cart->second;
  Result<cart::Cart> cart = bundle_.read_cart(path);
  if (cart) decoded_[path] = *cart;
  return cart;
}

// Two games can have the same title and name, so an overlay that belongs to other code is skipped,
// and the next name is tried. An overlay of version 1, or from an earlier version of the game, is
// brought up to date.
Result<BundledCarts::Stored> BundledCarts::read_stored(const cart::Cart& cart) {
  for (std::string identity = concat(game_, '\n', cart::loose_form(cart.name));; identity += '\n') {
    const std::string name = cart::overlay_file(cart.name, identity);
    const Result<std::optional<std::string>> bytes = store_.read(name);
    if (!bytes) return bytes.error();
    if (!*bytes) return Stored{name};
    std::optional<cart::Overlay> overlay = cart::decode_overlay(**bytes, cart.rom);
    if (!overlay) return cart::unreadable_overlay(name, cart.name);
    if (overlay->owner.code == game_sketch_) return Stored{name, std::move(overlay)};
    if (!cart::resembles(overlay->owner.code, game_code_)) continue;
    overlay->owner.code = game_sketch_;
    if (Status status = store_.write(name, cart::encode_overlay(*overlay)); !status) {
      return status.error();
    }
    return Stored{name, std::move(overlay)};
  }
}

Result<BundledCarts::Stored> BundledCarts::find_stored(const cart::Cart& cart) {
  Result<Stored> stored = store_.read ? read_stored(cart) : Stored{};
  const auto kept = in_memory_.find(cart.name);
  if (stored && !stored->overlay && kept != in_memory_.end()) stored->overlay = kept->second;
  return stored;
}

Result<cart::Cart> BundledCarts::find(const std::string& from, const std::string& name) {
  const Result<std::string> path = locate(from, name);
  if (!path) return path.error();
  Result<cart::Cart> cart = original(*path);
  if (!cart) return cart;
  const Result<Stored> stored = find_stored(*cart);
  if (!stored) return stored.error();
  if (stored->overlay) {
    cart->rom = stored->overlay->applied_to(cart->rom);
  } else if (!bundle_.files.contains(*path)) {
    return Error{{}, concat("the cart ", excerpt(name), " did not come with this game")};
  }
  return cart;
}

Result<std::string> BundledCarts::store(const std::string& from, const std::string& name,
                                        int address, std::span<const uint8_t> bytes) {
  const Result<std::string> path = locate(from, name);
  if (!path) return path.error();
  const Result<cart::Cart> cart = original(*path);
  if (!cart) return cart.error();
  const Result<Stored> stored = find_stored(*cart);
  if (!stored) return stored.error();
  cart::Overlay overlay = stored->overlay.value_or(cart::Overlay{});
  if (Status status = overlay.store(cart->rom, address, bytes); !status) return status.error();
  const bool is_full =
      store_.write ? stored_.size() == cart::max_stored_carts && !stored_.contains(*path)
                   : in_memory_.size() == cart::max_stored_carts && !in_memory_.contains(*path);
  if (is_full) return cart::too_many_stored_carts();
  if (!store_.write) {
    in_memory_[*path] = std::move(overlay);
    return std::string();
  }
  stored_.insert(*path);
  in_memory_.erase(*path);
  overlay.owner.code = game_sketch_;
  const Status status = store_.write(stored->name, cart::encode_overlay(overlay));
  if (!status) return status.error();
  return stored->name;
}

Result<std::vector<std::string>> BundledCarts::list(const std::string& from,
                                                    const std::string& folder) const {
  // path_in_bundle() takes a file, so the folder is found by naming a file in it and then dropping
  // that name.
  const char* file = folder.empty() || folder.ends_with('/') ? "_" : "/_";
  const Result<std::string> inside = path_in_bundle(from, folder + file);
  if (!inside) return Error{{}, concat(excerpt(folder), " is outside the game")};
  const std::string prefix = inside->substr(0, inside->size() - 1);
  std::set<std::string> names;
  for (const auto& [path, bytes] : bundle_.files) {
    if (!path.starts_with(prefix) || !cart::is_cart_name(path)) continue;
    const std::string rest = path.substr(prefix.size());
    const size_t slash = rest.find('/');
    names.insert(slash == std::string::npos ? rest : rest.substr(0, slash + 1));
  }
  if (names.empty()) return Error{{}, "there is no folder " + excerpt(folder)};
  return std::vector(names.begin(), names.end());
}

}  // namespace cantrip::console
