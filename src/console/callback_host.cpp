#include "console/callback_host.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "cart/load.h"
#include "cart/names.h"
#include "cart/overlay.h"
#include "console/save_file.h"

namespace cantrip::console {
namespace {

// With no network, the cart "#id" can only be a file of that name.
Result<std::string> resolve_cart(const std::string& from, const std::string& name) {
  if (name.empty()) return cart::path_from("", from);
  return cart::path_from(from, name.starts_with('#') ? name.substr(1) : name);
}

void send(const Callback<cantrip_text_fn>& callback, std::string_view text) {
  if (callback.function != nullptr) callback.function(callback.user, text.data(), text.size());
}

Error too_many(const char* things) {
  return {.message = concat("the limit is ", CallbackHost::max_kept, " ", things, " in memory")};
}

}  // namespace

Result<cart::Cart> CallbackHost::start_with(const std::string& name, std::string_view bytes) {
  Result<cart::Cart> cart = decode(cart::last_part(name), bytes);
  if (!cart) return cart;
  for (const Error& warning : cart->warnings) warn(warning.describe());
  first_ = *cart;
  return cart;
}

void CallbackHost::print(std::string_view text) { send(callbacks_.print, text); }

void CallbackHost::warn(std::string_view message) { send(callbacks_.warn, message); }

std::optional<std::string> CallbackHost::read_file(const std::string& path) const {
  const auto& [read, user] = callbacks_.read_file;
  size_t size = 0;
  const void* bytes = read != nullptr ? read(user, path.c_str(), &size) : nullptr;
  if (bytes == nullptr) return std::nullopt;
  return std::string(static_cast<const char*>(bytes), size);
}

Result<cart::Cart> CallbackHost::decode(const std::string& path, std::string_view bytes) const {
  return cart::load_cart(path, bytes, [&](const std::string& name) -> Result<cart::IncludedFile> {
    const Result<std::string> included = cart::path_from(path, name);
    if (!included) return included.error();
    std::optional<std::string> contents = read_file(*included);
    if (!contents) return Error{.message = "there is no such file"};
    return cart::IncludedFile{*included, std::move(*contents)};
  });
}

Result<std::optional<cart::Cart>> CallbackHost::look_for(const std::string& path) const {
  for (const std::string& candidate : cart::possible_cart_names(path)) {
    if (candidate == first_.name) return std::optional(first_);
    if (const std::optional<std::string> bytes = read_file(candidate)) {
      Result<cart::Cart> cart = decode(candidate, *bytes);
      if (!cart) return cart.error();
      return std::optional(std::move(*cart));
    }
    if (kept_.overlays.contains(candidate)) return std::optional(cart::blank_cart(candidate));
  }
  return std::optional<cart::Cart>();
}

Result<cart::Cart> CallbackHost::find_cart(const std::string& from, const std::string& name) {
  const Result<std::string> path = resolve_cart(from, name);
  if (!path) return path.error();
  Result<std::optional<cart::Cart>> cart = look_for(*path);
  if (!cart) return cart.error();
  if (!*cart) return Error{.message = concat("there is no cart ", excerpt(*path))};
  cart::Cart& found = **cart;
  if (const auto kept = kept_.overlays.find(found.name); kept != kept_.overlays.end()) {
    found.rom = kept->second.applied_to(found.rom);
  }
  return std::move(found);
}

Status CallbackHost::store_rom(const std::string& from, const std::string& name, int address,
                               std::span<const uint8_t> bytes) {
  const Result<std::string> path = resolve_cart(from, name);
  if (!path) return path.error();
  Result<std::optional<cart::Cart>> found = look_for(*path);
  if (!found) return found.error();
  const cart::Cart cart = found->value_or(cart::blank_cart(cart::new_cart_name(*path)));
  if (kept_.overlays.size() >= max_kept && !kept_.overlays.contains(cart.name)) {
    return too_many("carts");
  }
  return kept_.overlays[cart.name].store(cart.rom, address, bytes);
}

std::optional<SaveData> CallbackHost::ask_for_save(const std::string& id) const {
  const auto& [read, user] = callbacks_.read_save;
  SaveData data{};
  if (read != nullptr && read(user, id.c_str(), data.data())) return data;
  return std::nullopt;
}

Result<std::optional<SaveData>> CallbackHost::read_save(const std::string& id) {
  const auto kept = kept_.cartdata.find(id);
  return kept != kept_.cartdata.end() ? kept->second : ask_for_save(id);
}

Status CallbackHost::write_save(const std::string& id, const SaveData& data, SaveSlots changed) {
  const SaveData merged = merge_slots(*read_save(id), data, changed);
  const auto& [write, user] = callbacks_.write_save;
  if (write != nullptr) {
    kept_.cartdata.erase(id);
    if (write(user, id.c_str(), merged.data())) return {};
    return Error{.message = concat("the save ", id, " could not be written")};
  }
  if (kept_.cartdata.size() >= max_kept && !kept_.cartdata.contains(id)) return too_many("saves");
  kept_.cartdata[id] = merged;
  return {};
}

void CallbackHost::restore_memory_saves(const MemorySaves& saves) {
  kept_ = saves;
  if (keeps_cartdata_in_memory()) return;
  // An embedder that gives no way to read its saves is taken to have them all.
  std::erase_if(kept_.cartdata, [this](const auto& save) {
    return callbacks_.read_save.function == nullptr || ask_for_save(save.first);
  });
}

}  // namespace cantrip::console
