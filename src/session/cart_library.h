#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "cart/cart.h"
#include "console/host.h"
#include "session/backups.h"
#include "session/data_folder.h"
#include "session/overlay_folder.h"
#include "session/platform/file_system.h"
#include "session/sandbox.h"

namespace cantrip::session {

// The carts that a run can reach with load(), reload(), cstore() and ls(). Arguments are as in
// Host.
class CartLibrary {
 public:
  // `root` is what --root says. With `write_carts`, cstore() rewrites carts instead of overlays.
  CartLibrary(DataFolder& data, std::string root, bool write_carts)
      : data_(data), root_(std::move(root)), write_carts_(write_carts) {}

  // Names the cart that the run starts with, which need not be a file, and returns it with what
  // earlier runs have stored in it. It must come before the other calls.
  Result<cart::Cart> start_with(cart::Cart cart);
  // Takes the place of that when the first cart is in this container, and is served from there.
  void start_beside(const std::string& file) { first_.name = file; }

  Result<cart::Cart> find(const std::string& from, const std::string& name);
  // Returns the path of the overlay's file, if the bytes have gone to one.
  Result<std::string> store(const std::string& from, const std::string& name, int address,
                            std::span<const uint8_t> bytes);
  Result<std::vector<std::string>> list(const std::string& from, const std::string& folder);
  std::string current_folder(const std::string& from);

  console::OverlaysByCart overlays_in_memory() const;
  void restore(const console::OverlaysByCart& overlays);

  // Rewrites the carts that store() has changed, under `write_carts`. Returns what has failed,
  // which is tried again next time.
  std::vector<Error> flush();
  bool needs_flush() const { return !unwritten_.empty(); }

 private:
  struct CachedCart {
    cart::Cart cart;
    std::vector<FileStamp> stamps;
  };

  // Only the bytes that the cart has stored go into its file. The rest of its ROM may have come
  // from --assets, or been edited there since.
  struct PendingWrite {
    cart::Rom rom{};
    std::bitset<sizeof(cart::Rom)> is_stored;
  };

  struct NamedOverlay {
    std::string cart;
    cart::Overlay overlay;
  };

  const Sandbox& sandbox_for(const std::string& from);
  std::string downloads() const;
  Result<std::string> locate(const std::string& from, const std::string& name);
  Result<std::string> locate_download(const std::string& from, const std::string& id);
  Status check_caller(const std::string& from) const;
  bool exists(const std::string& from, const std::string& path);
  Result<cart::Cart> original(const std::string& path);
  cart::Cart caller(const std::string& from);
  Result<std::optional<cart::Overlay>> overlay_of(const std::string& from, const cart::Cart& cart);
  Result<cart::Rom> stored_rom(const std::string& from, const cart::Cart& cart);
  Result<std::string> store_in_overlay(const std::string& from, const cart::Cart& cart, int address,
                                       std::span<const uint8_t> bytes);
  Status store_in_cart(const cart::Cart& cart, int address, std::span<const uint8_t> bytes);
  Status rewrite(const std::string& path, const PendingWrite& change);

  DataFolder& data_;
  FileSystem& fs_ = data_.platform().fs;
  Backups backups_{data_.platform(), data_.path()};
  OverlayFolder overlays_{data_};
  std::string root_;
  bool write_carts_;
  cart::Cart first_;
  // The sandboxes are made when first needed, since most runs read no other cart.
  std::optional<Sandbox> sandbox_;
  std::optional<Sandbox> download_sandbox_;
  std::map<std::string, CachedCart> cache_;
  std::set<std::string> stored_;
  std::map<std::string, PendingWrite> unwritten_;  // by real path
  // These overlays are keyed by real path. With a data folder, they are only those that came with a
  // state.
  std::map<std::string, NamedOverlay> in_memory_;
};

}  // namespace cantrip::session
