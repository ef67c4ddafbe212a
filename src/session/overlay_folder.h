#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cart/overlay.h"
#include "session/data_folder.h"
#include "session/platform/file_system.h"

namespace cantrip::session {

// The overlays in the data folder's cstore/. On PICO-8 cstore() writes into the cart's file, so an
// overlay acts as if it were there: it stays through edits, goes along when the cart is moved, is
// copied when the cart is, and is not given to another game that takes the cart's place.
class OverlayFolder {
 public:
  explicit OverlayFolder(DataFolder& data) : data_(data) {}

  // Returns the overlay of `cart`, whose record of its owner is brought up to date. `caller` is the
  // cart that names it, or the cart itself. Both are as their files have them.
  Result<std::optional<cart::Overlay>> read(const cart::Cart& cart, const cart::Cart& caller);
  // Replaces the overlay of a cart that has just been read. The `length` bytes at `address` have
  // been stored anew. Returns the path of the overlay's file.
  Result<std::string> write(const cart::Cart& cart, cart::Overlay overlay, size_t address,
                            size_t length);

 private:
  // The owner of each overlay, by its name in the DataFolder. A file that cannot be read has no
  // owner.
  using Index = std::map<std::string, std::optional<cart::OverlayOwner>>;

  // Carts stream data with reload() on every frame, so these are worked out only once for each.
  struct Summary {
    cart::Rom rom{};
    std::string code;
    std::string digest;
    cart::CodeSketch sketch;
  };

  struct OpenCart {
    cart::OverlayOwner owner;
    std::string file;                          // empty while it has no overlay
    std::bitset<sizeof(cart::Rom)> unflushed;  // bytes stored since the file was last written
  };

  Index& index();
  const Summary& summary_of(const cart::Cart& cart);
  OpenCart& open(const cart::Cart& cart, const cart::Cart& caller);
  void catch_up();
  Result<std::optional<cart::Overlay>> read_overlay(const std::string& file,
                                                    const cart::Cart& cart) const;
  std::string find_in_place(const cart::Cart& cart, const cart::OverlayOwner& owner);
  std::string find_elsewhere(const cart::Cart& cart, const cart::OverlayOwner& owner);
  Status check_for_damage(const cart::Cart& cart);
  std::string unused_name(const cart::Cart& cart, const cart::OverlayOwner& owner);

  DataFolder& data_;
  FileSystem& fs_ = data_.platform().fs;
  std::optional<Index> index_;
  std::map<std::string, Summary> summaries_;  // by Cart::name
  std::map<std::string, OpenCart> open_;      // by real path
  std::optional<cart::Cart> put_off_;  // the first cart, which is opened only once that matters
};

}  // namespace cantrip::session
