#include "frontends/web/player/page_host.h"

#include <algorithm>
#include <utility>

#include "base/p8scii.h"
#include "base/text.h"
#include "cart/overlay.h"
#include "console/save_file.h"
#include "frontends/web/shared/exports.h"

// page/player/game.ts provides these.
IMPORTED(set_title) void page_set_title(const char* text, size_t size);
// Tells the player why the game may be stuck, or with no text takes that back.
IMPORTED(show_problem) void page_show_problem(const char* text, size_t size);
IMPORTED(print) void page_print(const char* text, size_t size);
IMPORTED(warn) void page_warn(const char* text, size_t size);
IMPORTED(copy) void page_copy(const char* text, size_t size);
// Returns the size of what is stored, or -1 if nothing is or it does not fit.
IMPORTED(read) int page_read(const char* name, size_t name_size, char* bytes, size_t room);
IMPORTED(write) void page_write(const char* name, size_t name_size, const char* bytes, size_t size);

namespace cantrip::web {
namespace {

constexpr size_t max_title_size = 256;
constexpr size_t max_pasted_size = 1 << 20;

std::optional<std::string> read_stored(const std::string& name) {
  std::string bytes(cart::max_overlay_size, '\0');
  const int size = page_read(name.data(), name.size(), bytes.data(), bytes.size());
  return size < 0 ? std::nullopt : std::optional(bytes.substr(0, size));
}

Status write_stored(const std::string& name, std::string_view bytes) {
  page_write(name.data(), name.size(), bytes.data(), bytes.size());
  return {};
}

std::optional<console::SaveData> read_cartdata(const std::string& id) {
  const std::optional<std::string> bytes = read_stored(console::save_name(id));
  return bytes ? console::decode_save(*bytes) : std::nullopt;
}

// A cart that uses cstore() may well look for a cart that it has yet to make.
bool is_missing_cart(std::string_view warning, const cart::Cart& caller) {
  return warning.starts_with("load:") ||
         (warning.starts_with("reload:") && caller.source.text.find("cstore") == std::string::npos);
}

}  // namespace

PageHost::PageHost(const console::Bundle& bundle) : carts_(bundle, {read_stored, write_stored}) {}

Result<cart::Cart> PageHost::start_with(const std::string& path) {
  report_.cart = path;
  return carts_.start_with(path);
}

void PageHost::attach(const console::Console& console, console::Timestamp start) {
  console_ = &console;
  start_ = start;
}

// A game may try one name and then another, so a problem is over once another cart is running.
void PageHost::after_step() {
  if (!cart_in_need_ || *cart_in_need_ == console_->cart().name) return;
  cart_in_need_.reset();
  page_show_problem("", 0);
}

void PageHost::paste(std::string text) {
  text.resize(std::min(text.size(), max_pasted_size));
  report_.pastes[console_->frame() + 1] = clipboard_ = normalize_text(text);
}

console::CrashReport PageHost::report() const {
  console::CrashReport report = report_;
  report.last_frame = console_->frame();
  report.saves.overlays = carts_.first_found();
  return report;
}

void PageHost::print(std::string_view text) { page_print(text.data(), text.size()); }

void PageHost::warn(std::string_view message) {
  page_warn(message.data(), message.size());
  if (console_ == nullptr || !is_missing_cart(message, console_->cart())) return;
  cart_in_need_ = console_->cart().name;
  page_show_problem(message.data(), message.size());
}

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
  const std::optional<console::SaveData> data = read_cartdata(id);
  if (saves_read_.insert(id).second && data) report_.saves.cartdata[id] = *data;
  return data;
}

Status PageHost::write_save(const std::string& id, const console::SaveData& data,
                            console::SaveSlots changed) {
  return write_stored(console::save_name(id),
                      console::encode_save(console::merge_slots(read_cartdata(id), data, changed)));
}

Status PageHost::set_clipboard(std::string_view text) {
  clipboard_ = text;
  page_copy(text.data(), text.size());
  return {};
}

Status PageHost::command(const std::string& name, const script::PlainValues& arguments) {
  if (name != "set_title") return console::Host::command(name, arguments);
  const auto* text = arguments.empty() ? nullptr : std::get_if<std::string>(arguments.data());
  if (text != nullptr) {
    const std::string title = p8scii_to_utf8(text->substr(0, max_title_size));
    page_set_title(title.data(), title.size());
  }
  return {};
}

console::Date PageHost::date(bool local) { return start_.after(console_->seconds()).date(local); }

}  // namespace cantrip::web
