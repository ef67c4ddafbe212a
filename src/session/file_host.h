#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "console/bundle.h"
#include "console/host.h"
#include "session/cart_container.h"
#include "session/cart_library.h"
#include "session/cartdata_store.h"
#include "session/data_folder.h"
#include "session/platform/platform.h"

namespace cantrip::session {

struct FileHostOptions {
  std::string root;         // how far carts may read; empty for the default
  std::string data_folder;  // where they may write; empty to keep everything in memory
  bool write_carts = false;
  bool real_clock = false;                  // if not, the date is always the same
  const console::Bundle* bundle = nullptr;  // if given, carts come from it and not from files
};

// The part of a Host that every front end with files shares: other carts, saves, logs, and printh()
// to standard output. Derive from it for the rest.
//
//   FileHost host(platform, {.data_folder = platform.default_data_folder});
//   Result<Cart> cart = host.open_cart(path);
//   Console console(*cart, host);
//   for each step: console.step(input); host.flush_if_due();
//   at the end:    console.flush_saves(); host.flush();
class FileHost : public console::Host {
 public:
  explicit FileHost(const Platform& platform, FileHostOptions options = {});
  FileHost(const FileHost&) = delete;
  FileHost& operator=(const FileHost&) = delete;

  // One of these names the first cart, and returns it with what earlier runs stored in it.
  // The sprites, map, sound and label are those of `assets`, if that is not empty.
  Result<cart::Cart> open_cart(const std::string& path, const std::string& assets = {});
  Result<cart::Cart> start_with(cart::Cart cart);

  // Puts on disk what the cart has written, a few times a second at most, and warns of failures.
  void flush_if_due();
  // Does the same at once. If several writes fail, the error's detail lists the others.
  Status flush();
  // Warns of a failure unless it has been reported before.
  void warn_once(const Error& failure);

  const Platform& platform() const { return platform_; }
  DataFolder& data_folder() { return data_; }

  void print(std::string_view text) override;
  void warn(std::string_view message) override;
  Result<cart::Cart> find_cart(const std::string& from, const std::string& name) override;
  Status store_rom(const std::string& from, const std::string& name, int address,
                   std::span<const uint8_t> bytes) override;
  Result<std::vector<std::string>> list(const std::string& from,
                                        const std::string& folder) override;
  std::string current_folder(const std::string& from) override;
  Result<std::optional<console::SaveData>> read_save(const std::string& id) override;
  Status write_save(const std::string& id, const console::SaveData& data,
                    console::SaveSlots changed) override;
  console::MemorySaves memory_saves() const override;
  void restore_memory_saves(const console::MemorySaves& saves) override;
  bool keeps_cartdata_in_memory() const override { return data_.in_memory(); }
  Status write_log(const std::string& name, std::string_view text, bool overwrite) override;
  console::Date date(bool local) override;

 protected:
  // Tells the user, on standard error, of something that is not a problem.
  virtual void inform(std::string_view message);
  // Returns the relative path of the file that printh() means by `name`.
  static std::string log_file_name(const std::string& name);

 private:
  void open_bundle(const console::Bundle& bundle);
  Result<cart::Cart> start_in_container(cart::Cart cart);
  // Returns the name that the running cart has in the bundle, unless it is a file of its own.
  std::optional<std::string> name_in_bundle(const std::string& from) const;
  void announce_overlay(const std::string& path, bool is_bundled);
  std::vector<Error> write_buffered(int64_t deadline);

  const Platform& platform_;
  FileHostOptions options_;
  DataFolder data_;
  CartdataStore cartdata_;
  CartLibrary carts_;
  std::optional<FoundCarts> container_;           // if the first cart is in one
  std::optional<console::BundledCarts> bundled_;  // of that, or of an exported game
  bool printed_ = false;
  int64_t next_flush_ = 0;  // as WallClock::milliseconds()
  std::set<std::string> reported_failures_;
  bool has_announced_overlay_ = false;
};

}  // namespace cantrip::session
