#include "session/cart_container.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "cart/container.h"
#include "cart/names.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

// Makes the cart called `wanted` the first.
Status choose_first_cart(FoundCarts& found, const std::string& wanted) {
  std::vector<std::string>& carts = found.bundle.carts;
  for (const std::string& candidate : cart::possible_cart_names(wanted)) {
    const auto chosen =
        std::find(carts.begin(), carts.end(), found.bundle.find_file(candidate).value_or(""));
    if (chosen == carts.end()) continue;
    if (chosen != carts.begin()) found.label.reset();
    std::rotate(carts.begin(), chosen, chosen + 1);
    return {};
  }
  Error error{{found.file}, concat("it has no cart ", excerpt(wanted), ", but only these:")};
  for (const std::string& name : carts) error.detail += concat("  ", name, '\n');
  return error;
}

}  // namespace

bool may_hold_carts(const std::string& name) {
  return cart::is_cart_name(name) || to_lower(name).ends_with(".p8.rom") ||
         cart::is_container_name(name);
}

std::optional<std::string> container_file(FileSystem& fs, const std::string& path) {
  for (size_t end = 0; end != std::string::npos;) {
    end = path.find_first_of("/\\", end + 1);
    std::string file = path.substr(0, end);
    if (cart::is_container_name(file) && fs.kind(file) == FileKind::file) return file;
  }
  return std::nullopt;
}

std::vector<std::string> FoundCarts::paths() const {
  std::vector<std::string> all = {path};
  for (size_t i = 1; i < bundle.carts.size(); ++i) all.push_back(path_of(bundle.carts[i]));
  return all;
}

std::string FoundCarts::path_of(const std::string& name) const {
  return name == bundle.carts.front() ? path : concat(file, '/', name);
}

// A state may have been saved when the container was in another folder, so that is ignored.
std::optional<std::string> FoundCarts::name_of(const std::string& cart) const {
  if (cart == path || file_name_of(cart) == file_name_of(file)) return bundle.carts.front();
  const std::string marker = concat('/', file_name_of(file), '/');
  const size_t at = ('/' + cart).rfind(marker);
  if (at == std::string::npos) return std::nullopt;
  return cart.substr(at + marker.size() - 1);
}

Result<cart::Cart> FoundCarts::placed(Result<cart::Cart> cart) const {
  const auto move_in = [this](Place& place) {
    if (bundle.files.contains(place.file)) place.file = concat(file, '/', place.file);
  };
  if (!cart) {
    Error error = cart.error();
    move_in(error.place);
    return error;
  }
  for (Source::Origin& origin : cart->source.origins) move_in(origin.place);
  for (Error& warning : cart->warnings) move_in(warning.place);
  if (label && cart->name == bundle.carts.front()) cart->label = label;
  cart->name = path_of(cart->name);
  return cart;
}

Result<cart::Cart> FoundCarts::read_cart(const std::string& name) const {
  return placed(bundle.read_cart(name));
}

Result<cart::CartFile> FoundCarts::read_cart_file(const std::string& name) const {
  Result<cart::Cart> cart = read_cart(name);
  if (!cart) return cart.error();
  // A .p8 has a version and sections that a cart which is ready to run has dropped.
  Result<cart::CartFile> own = bundle.has_rom_images
                                   ? cart::CartFile{}
                                   : cart::decode_cart_file(name, bundle.files.at(name));
  if (!own) return own;
  own->rom = cart->rom;
  own->code = std::move(cart->source.text);
  own->typed = std::move(cart->source.typed);
  own->label = cart->label;
  own->warnings = std::move(cart->warnings);
  return own;
}

Result<FoundCarts> read_carts(FileSystem& fs, const std::string& path) {
  const std::optional<std::string> file = container_file(fs, path);
  if (!file) {
    const Result<cart::CartFile> cart = read_cart_file(fs, path);
    if (!cart) return cart.error();
    return FoundCarts{.path = path, .file = path, .label = cart->label};
  }
  const Result<std::string> bytes = fs.read(*file, cart::max_container_size(*file));
  if (!bytes) return bytes.error();
  Result<cart::Container> container =
      cart::decode_container(*file, *bytes, include_resolver(fs, *file, Sandbox(fs, *file, "")));
  if (!container) return container.error();
  FoundCarts found{.path = path,
                   .file = *file,
                   .script = container->script,
                   .bundle = {.carts = std::move(container->carts),
                              .files = std::move(container->files),
                              .has_rom_images = container->has_rom_images},
                   .label = container->label};
  if (path == *file) return found;
  const std::string wanted = replace_all(path.substr(file->size() + 1), "\\", "/");
  if (Status status = choose_first_cart(found, wanted); !status) return status.error();
  return found;
}

}  // namespace cantrip::session
