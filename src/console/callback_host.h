#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "console/cantrip.h"
#include "console/host.h"

namespace cantrip::console {

template <typename Function>
struct Callback {
  Function* function = nullptr;
  void* user = nullptr;
};

// What an embedder has passed to the cantrip_on_...() functions.
struct Callbacks {
  Callback<cantrip_text_fn> print;
  Callback<cantrip_text_fn> warn;
  Callback<cantrip_read_file_fn> read_file;
  Callback<cantrip_read_save_fn> read_save;
  Callback<cantrip_write_save_fn> write_save;
};

// The Host behind the C API. What the callbacks do not keep, it keeps in memory. Carts are named by
// their path from the first cart's folder.
class CallbackHost : public Host {
 public:
  // The host keeps at most this many saves and this many carts, so that no cart can use up the
  // embedder's memory.
  static constexpr size_t max_kept = 64;

  explicit CallbackHost(const Callbacks& callbacks) : callbacks_(callbacks) {}

  Result<cart::Cart> start_with(const std::string& name, std::string_view bytes);

  void print(std::string_view text) override;
  void warn(std::string_view message) override;
  Result<cart::Cart> find_cart(const std::string& from, const std::string& name) override;
  Status store_rom(const std::string& from, const std::string& name, int address,
                   std::span<const uint8_t> bytes) override;
  Result<std::optional<SaveData>> read_save(const std::string& id) override;
  Status write_save(const std::string& id, const SaveData& data, SaveSlots changed) override;
  MemorySaves memory_saves() const override { return kept_; }
  void restore_memory_saves(const MemorySaves& saves) override;
  bool keeps_cartdata_in_memory() const override {
    return callbacks_.write_save.function == nullptr;
  }

 private:
  std::optional<std::string> read_file(const std::string& path) const;
  Result<cart::Cart> decode(const std::string& path, std::string_view bytes) const;
  // Asks the embedder for a cart, and returns it as its file has it, without what cstore() wrote.
  Result<std::optional<cart::Cart>> look_for(const std::string& path) const;
  std::optional<SaveData> ask_for_save(const std::string& id) const;

  const Callbacks& callbacks_;
  cart::Cart first_;
  MemorySaves kept_;
};

}  // namespace cantrip::console
