#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cart/load.h"
#include "console/console.h"
#include "console/save_file.h"
#include "support/repeated.h"

namespace cantrip::testing {

inline cart::Cart cart_of(std::string code, const std::string& name = "test.lua") {
  cart::Cart cart = *cart::load_cart("blank.lua", "\n");
  cart.name = name;
  cart.source = Source::from_file(name, std::move(code));
  return cart;
}

// Keeps everything in memory, for a test to look at.
struct MemoryHost : console::Host {
  void print(std::string_view text) override { printed += text; }
  void warn(std::string_view message) override { warnings.emplace_back(message); }

  Result<cart::Cart> find_cart(const std::string& from, const std::string& name) override {
    const auto found = carts.find(name);
    if (found == carts.end()) return console::Host::find_cart(from, name);
    return found->second;
  }
  Result<std::optional<console::SaveData>> read_save(const std::string& id) override {
    const auto found = saves.find(id);
    return found == saves.end() ? std::optional<console::SaveData>{} : found->second;
  }
  Status write_save(const std::string& id, const console::SaveData& data,
                    console::SaveSlots changed) override {
    saves[id] = console::merge_slots(*read_save(id), data, changed);
    return {};
  }

  std::string printed;
  std::vector<std::string> warnings;
  std::map<std::string, cart::Cart> carts;
  std::map<std::string, console::SaveData> saves;
};

// A console with some code in it.
struct RunningCart {
  explicit RunningCart(std::string code, console::Settings settings = {})
      : RunningCart(cart_of(std::move(code)), std::move(settings)) {}
  explicit RunningCart(cart::Cart cart, console::Settings settings = {})
      : console(std::move(cart), host, std::move(settings)) {}

  // Returns what the cart printed meanwhile.
  std::string frames(int count, const console::Input& input = {}) {
    for (; count > 0 && !console.ended(); --count) {
      do {
        console.step(input);
      } while (!console.between_frames());
    }
    return std::exchange(host.printed, {});
  }

  std::string press(console::Button button) {
    const std::string printed = frames(1, {.buttons = {console::bit(button)}});
    return printed + frames(1);
  }

  std::string error() const { return console.error() ? console.error()->describe() : ""; }

  MemoryHost host;
  console::Console console;
};

}  // namespace cantrip::testing
