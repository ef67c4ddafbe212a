#include "frontends/web/page_host.h"

#include "cart/overlay.h"
#include "console/save_file.h"

// page/console.mjs provides these.
#define IMPORTED(name) extern "C" __attribute__((import_module("page"), import_name(#name)))
IMPORTED(print) void page_print(const char* text, size_t size);
IMPORTED(warn) void page_warn(const char* text, size_t size);
IMPORTED(copy) void page_copy(const char* text, size_t size);
// Returns the size of what is stored, or -1 if nothing is or it does not fit.
IMPORTED(read) int page_read(const char* name, size_t name_size, char* bytes, size_t room);
IMPORTED(write) void page_write(const char* name, size_t name_size, const char* bytes, size_t size);

namespace cantrip::web {
namespace {

std::optional<std::string> read_stored(const std::string& name) {
  std::string bytes(cart::max_overlay_size, '\0');
  const int size = page_read(name.data(), name.size(), bytes.data(), bytes.size());
  return size < 0 ? std::nullopt : std::optional(bytes.substr(0, size));
}

Status write_stored(const std::string& name, std::string_view bytes) {
  page_write(name.data(), name.size(), bytes.data(), bytes.size());
  return {};
}

}  // namespace

PageHost::PageHost(const console::Bundle& bundle) : carts_(bundle, {read_stored, write_stored}) {}

void PageHost::attach(const console::Console& console, console::Timestamp start) {
  console_ = &console;
  start_ = start;
}

void PageHost::print(std::string_view text) { page_print(text.data(), text.size()); }

void PageHost::warn(std::string_view message) { page_warn(message.data(), message.size()); }

Result<cart::Cart> PageHost::find_cart(const std::string& from, const std::string& name) {
  return carts_.find(from, name);
}

Status PageHost::store_rom(const std::string& from, const std::string& name, int address,
                           std::span<const uint8_t> bytes) {
  const Result<std::string> overlay = carts_.store(from, name, address, bytes);
  if (!overlay) return overlay.error();
  if (!std::exchange(has_stored_, true)) {
    warn("cstore: the data is kept in this browser's storage, as " + *overlay);
  }
  return {};
}

Result<std::vector<std::string>> PageHost::list(const std::string& from,
                                                const std::string& folder) {
  return carts_.list(from, folder);
}

Result<std::optional<console::SaveData>> PageHost::read_save(const std::string& id) {
  const std::optional<std::string> bytes = read_stored(console::save_name(id));
  return bytes ? console::decode_save(*bytes) : std::nullopt;
}

Status PageHost::write_save(const std::string& id, const console::SaveData& data,
                            console::SaveSlots changed) {
  return write_stored(console::save_name(id),
                      console::encode_save(console::merge_slots(*read_save(id), data, changed)));
}

Status PageHost::set_clipboard(std::string_view text) {
  page_copy(text.data(), text.size());
  return {};
}

console::Date PageHost::date(bool local) { return start_.after(console_->seconds()).date(local); }

}  // namespace cantrip::web
