#pragma once

#include <optional>
#include <set>
#include <string>

#include "console/bundle.h"
#include "console/console.h"
#include "console/host.h"
#include "console/input/input_script.h"
#include "console/input/timestamp.h"

namespace cantrip::web {

// The Host of one run in a web page. Carts come from its bundle, and what they write goes to the
// browser's storage under the names that it has in a data folder.
class PageHost : public console::Host {
 public:
  explicit PageHost(const console::Bundle& bundle);

  Result<cart::Cart> start_with(const std::string& path);
  // The date follows the console's frames from `start`, so that a recording replays exactly.
  void attach(const console::Console& console, console::Timestamp start);
  void after_step();
  void paste(std::string text);
  // Returns the saves and the pasted text that the run has depended on so far.
  console::CrashReport report() const;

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
  std::string clipboard() override { return clipboard_; }
  Status command(const std::string& name, const script::PlainValues& arguments) override;
  console::Date date(bool local) override;

 private:
  console::BundledCarts carts_;
  const console::Console* console_ = nullptr;
  console::Timestamp start_;
  std::string clipboard_;
  bool has_stored_ = false;
  std::optional<std::string> cart_in_need_;  // of another, as the page has been told

  console::CrashReport report_;
  std::set<std::string> saves_read_;
};

}  // namespace cantrip::web
