#include "session/file_host.h"

#include <utility>

#include "base/p8scii.h"
#include "base/text.h"
#include "cart/overlay.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

constexpr int flush_interval = 250;  // milliseconds
constexpr int longest_flush = 100;

}  // namespace

FileHost::FileHost(const Platform& platform, FileHostOptions options)
    : platform_(platform),
      options_(std::move(options)),
      data_(platform, options_.data_folder),
      cartdata_(data_),
      carts_(data_, options_.root, options_.write_carts) {
  if (options_.bundle != nullptr) open_bundle(*options_.bundle);
}

void FileHost::open_bundle(const console::Bundle& bundle) {
  const console::OverlayStore files{
      [this](const std::string& name) { return data_.read(name, cart::max_overlay_size); },
      [this](const std::string& name, std::string_view bytes) { return data_.write(name, bytes); }};
  bundled_.emplace(bundle, data_.in_memory() ? console::OverlayStore{} : files);
}

Result<cart::Cart> FileHost::open_cart(const std::string& path, const std::string& assets) {
  if (options_.bundle != nullptr) return bundled_->start_with(path);
  Result<cart::Cart> cart = read_cart(platform_.fs, path, options_.root);
  if (!cart) return cart;
  if (!assets.empty()) {
    const Result<cart::CartFile> file = read_cart_file(platform_.fs, assets);
    if (!file) return file.error();
    cart->rom = file->rom;
    cart->label = file->label;
    cart->warnings.insert(cart->warnings.end(), file->warnings.begin(), file->warnings.end());
  }
  return start_with(std::move(*cart));
}

Result<cart::Cart> FileHost::start_with(cart::Cart cart) {
  for (const Error& warning : cart.warnings) warn(warning.describe());
  if (container_file(platform_.fs, cart.name)) return start_in_container(std::move(cart));
  return carts_.start_with(std::move(cart));
}

Result<cart::Cart> FileHost::start_in_container(cart::Cart cart) {
  Result<FoundCarts> found = read_carts(platform_.fs, cart.name);
  if (!found) return found.error();
  const console::OverlaysByCart overlays = memory_saves().overlays;
  open_bundle(container_.emplace(std::move(*found)).bundle);
  bundled_->restore(overlays);
  carts_.start_beside(container_->file);
  const Result<cart::Cart> stored = bundled_->start_with(container_->bundle.carts.front());
  if (!stored) return stored.error();
  // Only what cstore() has changed is taken, since the rest may have come from --assets.
  cart.original_rom = std::make_shared<cart::Rom>(cart.rom);
  for (size_t at = 0; at < cart.rom.size(); ++at) {
    if (stored->rom[at] != (*stored->original_rom)[at]) cart.rom[at] = stored->rom[at];
  }
  return cart;
}

std::optional<std::string> FileHost::name_in_bundle(const std::string& from) const {
  if (container_) return container_->name_of(from);
  return bundled_ ? std::optional(from) : std::nullopt;
}

void FileHost::flush_if_due() {
  // The terminal remembers a failure, and the last flush of the run reports it.
  if (std::exchange(printed_, false)) static_cast<void>(platform_.terminal.flush_output());
  if (!(data_.needs_flush() || carts_.needs_flush()) ||
      platform_.clock.milliseconds() < next_flush_) {
    return;
  }
  for (const Error& failure : write_buffered(platform_.clock.milliseconds() + longest_flush)) {
    warn_once(failure);
  }
  next_flush_ = platform_.clock.milliseconds() + flush_interval;
}

Status FileHost::flush() {
  const std::vector<Error> failures = write_buffered(INT64_MAX);
  if (failures.empty()) return {};
  Error error = failures.front();
  for (const Error& other : std::span(failures).subspan(1)) error.detail += other.describe() + '\n';
  return error;
}

std::vector<Error> FileHost::write_buffered(int64_t deadline) {
  std::vector<Error> failures = data_.flush(deadline);
  for (Error& failure : carts_.flush()) failures.push_back(std::move(failure));
  return failures;
}

void FileHost::warn_once(const Error& failure) {
  const std::string message = failure.describe();
  if (reported_failures_.insert(message).second) warn(message);
}

void FileHost::print(std::string_view text) {
  platform_.terminal.write_output(text);
  printed_ = true;
}

void FileHost::warn(std::string_view message) {
  platform_.terminal.report(format_text("warning: {}", message));
}

// A game in a container may go on in a downloaded cart, and come back from it.
Result<cart::Cart> FileHost::find_cart(const std::string& from, const std::string& name) {
  if (!container_) return bundled_ ? bundled_->find(from, name) : carts_.find(from, name);
  const std::optional<std::string> inner = container_->name_of(from);
  if (!inner) {
    if (Result<cart::Cart> cart = carts_.find(from, name);
        cart || !cart.error().place.file.empty()) {
      return cart;
    }
  }
  // A restart asks for the first cart by the name of its file, which is the container's.
  const std::string& first = container_->bundle.carts.front();
  Result<cart::Cart> cart = container_->placed(name == file_name_of(container_->file)
                                                   ? bundled_->find(first, "")
                                                   : bundled_->find(inner.value_or(first), name));
  const bool may_be_downloaded = !cart && cart.error().place.file.empty() && name.starts_with('#');
  return may_be_downloaded ? carts_.find(container_->file, name) : cart;
}

Status FileHost::store_rom(const std::string& from, const std::string& name, int address,
                           std::span<const uint8_t> bytes) {
  const std::optional<std::string> inner = name_in_bundle(from);
  const Result<std::string> overlay = inner ? bundled_->store(*inner, name, address, bytes)
                                            : carts_.store(from, name, address, bytes);
  if (!overlay) return overlay.error();
  if (inner) {
    announce_overlay(join_path(data_.path(), *overlay), true);
  } else if (!options_.write_carts) {
    announce_overlay(*overlay, false);
  }
  return {};
}

void FileHost::announce_overlay(const std::string& path, bool is_bundled) {
  if (std::exchange(has_announced_overlay_, true)) return;
  inform(format_text(
      "cstore: the data is kept in {}{}", data_.in_memory() ? "memory until this run ends" : path,
      is_bundled ? "" : ", and the cart is unchanged; --write-carts writes to carts"));
}

void FileHost::inform(std::string_view message) { platform_.terminal.report(message); }

Result<std::vector<std::string>> FileHost::list(const std::string& from,
                                                const std::string& folder) {
  const std::optional<std::string> inner = name_in_bundle(from);
  return inner ? bundled_->list(*inner, folder) : carts_.list(from, folder);
}

std::string FileHost::current_folder(const std::string& from) {
  const std::optional<std::string> inner = name_in_bundle(from);
  return inner ? console::BundledCarts::current_folder(*inner) : carts_.current_folder(from);
}

Result<std::optional<console::SaveData>> FileHost::read_save(const std::string& id) {
  return cartdata_.read(id);
}

Status FileHost::write_save(const std::string& id, const console::SaveData& data,
                            console::SaveSlots changed) {
  return cartdata_.write(id, data, changed);
}

console::MemorySaves FileHost::memory_saves() const {
  return {cartdata_.in_memory(), bundled_ ? bundled_->in_memory() : carts_.overlays_in_memory()};
}

void FileHost::restore_memory_saves(const console::MemorySaves& saves) {
  cartdata_.restore(saves.cartdata);
  if (bundled_) return bundled_->restore(saves.overlays);
  carts_.restore(saves.overlays);
}

std::string FileHost::log_file_name(const std::string& name) {
  std::string file = replace_all(p8scii_to_file_name(utf8_to_p8scii(name)), "\\", "/");
  if (file.starts_with("./")) file.erase(0, 2);
  // Unverified: this is the extension that PICO-8 adds.
  if (file.find('.', file.rfind('/') + 1) == std::string::npos) file += ".p8l";
  return file;
}

Status FileHost::write_log(const std::string& name, std::string_view text, bool overwrite) {
  if (data_.in_memory()) {
    return Error{{}, format_text("{} is not kept, {}", excerpt(name), no_data_folder)};
  }
  const std::string file = "logs/" + log_file_name(name);
  return overwrite ? data_.write(file, text) : data_.append(file, text);
}

console::Date FileHost::date(bool local) {
  return options_.real_clock ? platform_.clock.timestamp().date(local) : console::Date{};
}

}  // namespace cantrip::session
