#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cart/cart.h"
#include "cart/code_sketch.h"

// An overlay is what cstore() has changed in a cart, kept apart from the cart's own file.
//
// Its file is the line "cantrip overlay 2", an OverlayOwner as base/archive.h writes it, and runs
// of changed bytes. A run is its address and length (2 bytes each, low byte first), the bytes that
// were stored, and the bytes that the cart had there. Version 1 has no owner, and its runs lack the
// cart's bytes.
namespace cantrip::cart {

// The largest overlay has every other byte changed, which takes three times the size of the ROM.
inline constexpr size_t max_overlay_size = 4 * sizeof(Rom);

// One run may cstore() into this many carts, as on PICO-8.
inline constexpr size_t max_stored_carts = 64;
Error too_many_stored_carts();

// Makes the write that cstore() asks for, and refuses a range that is not all within the ROM.
Status copy_into(Rom& rom, int address, std::span<const uint8_t> bytes);

// What lets an overlay be matched with its cart after the cart is moved, edited or replaced. An
// exported game has no paths, and its one fingerprint is its title.
struct OverlayOwner {
  std::string path;         // of the cart, when it was last seen
  std::string caller_path;  // of the cart that called cstore(), as the first may have no file
  std::vector<std::string> fingerprints;  // digests that a move leaves unchanged, oldest first
  CodeSketch code;

  template <class Io>
  void fields(Io& io) {
    io(path, caller_path, fingerprints, code);
  }
  bool operator==(const OverlayOwner&) const = default;
};

struct Overlay {
  // A byte belongs to the overlay where these two differ.
  Rom before{};
  Rom after{};
  OverlayOwner owner;

  // Records a cstore() into a cart whose own ROM is `original`.
  Status store(const Rom& original, int address, std::span<const uint8_t> bytes);
  // Lays the overlay over a cart's ROM. A byte that has been edited in the cart since it was stored
  // keeps the edit.
  Rom applied_to(Rom original) const;
  // Forgets the bytes that have been edited in the cart, so that they do not come back if the edit
  // is undone.
  void drop_edited_bytes(const Rom& original);

  bool operator==(const Overlay&) const = default;
};

std::string encode_overlay(const Overlay& overlay);
// Gives no value if the overlay is damaged or of a later version. Version 1 did not record the
// cart's bytes, so they are taken to have been those of `original`.
std::optional<Overlay> decode_overlay(std::string_view bytes, const Rom& original);
Error unreadable_overlay(const std::string& file, const std::string& cart);

}  // namespace cantrip::cart
