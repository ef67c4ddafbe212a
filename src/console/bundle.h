#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cart/cart.h"
#include "console/host.h"

namespace cantrip::console {

// The files of an exported game, as their author wrote them, so that errors name the lines that the
// author edits. Paths start from one folder and have forward slashes.
struct Bundle {
  std::vector<std::string> carts;  // a game starts with the first
  std::map<std::string, std::string> files;
  // Files that a user picks one by one lose their folders. With this, "../lib/a.lua" may have come
  // as "lib/a.lua" or as "a.lua".
  bool may_lack_folders = false;
  // PICO-8's web exports keep their carts' names, but hold each as a .p8.rom.
  bool has_rom_images = false;

  // Reads the cart at `path`, with its #include files.
  Result<cart::Cart> read_cart(const std::string& path) const;
  // Finds the file at `path`, even if the letter case is wrong.
  std::optional<std::string> find_file(const std::string& path) const;

  bool operator==(const Bundle&) const = default;
};

// Returns the comment on the first line of a cart's code, as PICO-8's covers show it, or else the
// file's name.
std::string cart_title(const cart::Cart& cart);

// Keeps what cstore() writes, by the names of overlay_file(). Without these functions, it stays in
// memory.
struct OverlayStore {
  std::function<Result<std::optional<std::string>>(const std::string& name)> read;
  std::function<Status(const std::string& name, std::string_view bytes)> write;
};

// Serves load(), reload(), cstore() and ls() within a bundle. The arguments are as in Host.
class BundledCarts {
 public:
  // `bundle` must outlive this.
  BundledCarts(const Bundle& bundle, OverlayStore store)
      : bundle_(bundle), store_(std::move(store)) {}

  // Returns the first cart, with what earlier runs have stored in it. Call it before the other
  // methods.
  Result<cart::Cart> start_with(const std::string& path);

  Result<cart::Cart> find(const std::string& from, const std::string& name);
  // Returns the name of the overlay, which is empty if that is in memory.
  Result<std::string> store(const std::string& from, const std::string& name, int address,
                            std::span<const uint8_t> bytes);
  Result<std::vector<std::string>> list(const std::string& from, const std::string& folder) const;
  static std::string current_folder(const std::string& from) {
    return '/' + from.substr(0, from.rfind('/') + 1);
  }

  // Returns the overlays that earlier runs had left, of the carts that this run has used.
  const OverlaysByCart& first_found() const { return first_found_; }
  const OverlaysByCart& in_memory() const { return in_memory_; }
  void restore(OverlaysByCart overlays) { in_memory_ = std::move(overlays); }

 private:
  struct Stored {
    std::string name;
    std::optional<cart::Overlay> overlay;
  };

  Result<std::string> locate(const std::string& from, const std::string& name) const;
  std::optional<std::string> locate_anywhere(const std::string& name) const;
  Result<cart::Cart> original(const std::string& path);
  Result<Stored> read_overlay(const std::string& name, const cart::Cart& cart) const;
  Result<Stored> match_stored(const cart::Cart& cart) const;
  Result<Stored> read_stored(const cart::Cart& cart);
  Result<Stored> find_stored(const cart::Cart& cart);

  const Bundle& bundle_;
  OverlayStore store_;
  // The title, name and code of the first cart tell this game's overlays from those of others.
  cart::OverlayOwner game_;
  std::string game_name_;
  std::string game_code_;
  std::map<std::string, std::string> overlay_names_;  // by cart
  OverlaysByCart first_found_;
  OverlaysByCart in_memory_;
  std::map<std::string, cart::Cart> decoded_;
  std::set<std::string> stored_;
};

}  // namespace cantrip::console
