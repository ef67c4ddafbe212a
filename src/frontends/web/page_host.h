#pragma once

#include <string>
#include <utility>

#include "console/bundle.h"
#include "console/console.h"
#include "console/host.h"
#include "console/input/timestamp.h"

namespace cantrip::web {

// The Host of a web page. Carts come from its bundle, and what they write goes to the browser's
// storage under the names that it has in a data folder.
class PageHost : public console::Host {
 public:
  explicit PageHost(const console::Bundle& bundle);

  Result<cart::Cart> start_with(const std::string& path) { return carts_.start_with(path); }
  // The date follows the console's frames from `start`, so that a recording replays exactly.
  void attach(const console::Console& console, console::Timestamp start);
  void paste(std::string text) { pasted_ = std::move(text); }

  void print(std::string_view text) override;
  void warn(std::string_view message) override;
  Result<cart::Cart> find_cart(const std::string& from, const std::string& name) override;
  Status store_rom(const std::string& from, const std::string& name, int address,
                   std::span<const uint8_t> bytes) override;
  Result<std::vector<std::string>> list(const std::string& from,
                                        const std::string& folder) override;
  std::string current_folder(const std::string& from) override {
    return console::BundledCarts::current_folder(from);
  }
  Result<std::optional<console::SaveData>> read_save(const std::string& id) override;
  Status write_save(const std::string& id, const console::SaveData& data,
                    console::SaveSlots changed) override;
  Status set_clipboard(std::string_view text) override;
  std::string clipboard() override { return pasted_; }
  console::Date date(bool local) override;

 private:
  console::BundledCarts carts_;
  const console::Console* console_ = nullptr;
  console::Timestamp start_;
  std::string pasted_;
  bool has_stored_ = false;
};

}  // namespace cantrip::web
