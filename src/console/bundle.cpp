#include "console/bundle.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/include.h"
#include "cart/load.h"
#include "cart/names.h"
#include "cart/overlay.h"
#include "cart/p8_rom.h"

namespace cantrip::console {
namespace {

// To PICO-8, "/" is the top of its own folder of carts.
Result<std::string> path_in_bundle(const std::string& from, const std::string& name) {
  return name.starts_with('/') ? cart::path_from("", name.substr(1)) : cart::path_from(from, name);
}

std::optional<std::string> find_include(const Bundle& bundle, const std::string& cart,
                                        std::string name) {
  while (true) {
    const Result<std::string> path = path_in_bundle(cart, name);
    if (auto file = path ? bundle.find_file(*path) : std::nullopt) return file;
    const size_t slash = name.find('/');
    if (!bundle.may_lack_folders || slash == std::string::npos || cart::is_library_path(name)) {
      return std::nullopt;
    }
    name.erase(0, slash + 1);
  }
}

// Returns the text of the comment on the first line, if there is one.
std::optional<std::string_view> title_comment(std::string_view code) {
  const std::string_view line = take_line(code);
  const size_t start = line.find_first_not_of("-/ \t");
  const bool is_comment =
      (line.starts_with("--") && !line.starts_with("--[")) || line.starts_with("//");
  if (!is_comment || start == std::string_view::npos) return std::nullopt;
  return line.substr(start);
}

// Returns the code that is particular to a game. Its title may change, and cantrip's libraries are
// the same in any game.
std::string particular_code(const Source& source) {
  std::string code;
  std::string_view rest = source.text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    const bool is_title = number == 1 && title_comment(line);
    if (is_title || cart::is_library_path(source.place(number).file)) continue;
    code.append(line) += '\n';
  }
  return code;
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
  if (has_rom_images) {
    Result<cart::CartFile> file = cart::decode_p8_rom(path, cart->second);
    if (!file) return file.error();
    return cart::Cart{path, file->rom, Source::from_file(path, std::move(file->code))};
  }
  return cart::load_cart(path, cart->second,
                         [&](const std::string& name) -> Result<cart::IncludedFile> {
                           const std::optional<std::string> file = find_include(*this, path, name);
                           if (!file) return Error{{}, "that file did not come with the cart"};
                           return cart::IncludedFile{*file, files.at(*file)};
                         });
}

std::string cart_title(const cart::Cart& cart) {
  constexpr size_t longest = 80;
  const std::optional<std::string_view> comment = title_comment(cart.source.text);
  return comment ? p8scii_to_utf8(trim(comment->substr(0, longest))) : cart::cart_stem(cart.name);
}

Result<cart::Cart> BundledCarts::start_with(const std::string& path) {
  decoded_.clear();
  stored_.clear();
  overlay_names_.clear();
  first_found_.clear();
  const Result<cart::Cart> plain = original(path);
  if (!plain) return plain.error();
  game_name_ = cart::last_part(path);
  game_code_ = particular_code(plain->source);
  game_ = {.fingerprints = {cart_title(*plain)}, .code = cart::sketch_code(game_code_)};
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

Result<BundledCarts::Stored> BundledCarts::read_overlay(const std::string& name,
                                                        const cart::Cart& cart) const {
  const Result<std::optional<std::string>> bytes = store_.read(name);
  if (!bytes) return bytes.error();
  if (!*bytes) return Stored{name};
  std::optional<cart::Overlay> overlay = cart::decode_overlay(**bytes, cart.rom);
  if (!overlay) return cart::unreadable_overlay(name, cart.name);
  return Stored{name, std::move(overlay)};
}

// Many games are called game.p8, so those of one name take turns at a series of overlays. An
// overlay is this game's if it has the same title and similar code. Failing that, the game begins
// with a copy of one that has another title and nearly the same code, or of what release 1.0.0
// stored. They are copied because they may be those of another game, which still needs them.
Result<BundledCarts::Stored> BundledCarts::match_stored(const cart::Cart& cart) const {
  constexpr int nearly_all = 75;
  const std::string names = concat(game_name_, '\n', cart::loose_form(cart.name));
  std::optional<Stored> similar;
  std::optional<cart::Overlay> retitled;
  Result<Stored> next = Stored{};
  for (std::string identity = names;; identity += '\n') {
    next = read_overlay(cart::overlay_file(cart.name, identity), cart);
    if (!next || (next->overlay && next->overlay->owner == game_)) return next;
    if (!next->overlay) break;
    const cart::OverlayOwner& owner = next->overlay->owner;
    if (owner.fingerprints == game_.fingerprints) {
      if (cart::resembles(owner.code, game_code_)) similar = *next;
    } else if (cart::percent_kept(owner.code, game_code_) >= nearly_all) {
      retitled = next->overlay;
    }
  }
  if (similar) return *similar;

  const std::string old_identity = concat(game_.fingerprints.front(), '\n', names);
  Result<Stored> old = read_overlay(cart::overlay_file(cart.name, old_identity), cart);
  if (!old) return old;
  return Stored{next->name, old->overlay ? old->overlay : retitled};
}

// An overlay that is found is marked as this version's, so that the next version can find it too.
Result<BundledCarts::Stored> BundledCarts::read_stored(const cart::Cart& cart) {
  if (const auto known = overlay_names_.find(cart.name); known != overlay_names_.end()) {
    Result<Stored> stored = read_overlay(known->second, cart);
    // Another game may since have taken a name that was free.
    if (!stored || !stored->overlay || stored->overlay->owner == game_) return stored;
  }
  Result<Stored> stored = match_stored(cart);
  if (!stored) return stored;
  const bool is_first_look = overlay_names_.insert_or_assign(cart.name, stored->name).second;
  if (!stored->overlay) return stored;
  if (is_first_look) first_found_[cart.name] = {stored->overlay->before, stored->overlay->after};
  if (std::exchange(stored->overlay->owner, game_) == game_) return stored;
  const Status status = store_.write(stored->name, cart::encode_overlay(*stored->overlay));
  return status ? stored : status.error();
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
  overlay.owner = game_;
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
