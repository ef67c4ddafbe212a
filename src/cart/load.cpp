#include "cart/load.h"

namespace cantrip::cart {

Result<Cart> load_cart(const std::string& name, std::string_view bytes,
                       const IncludeResolver& resolver) {
  Result<CartFile> file = decode_cart_file(name, bytes);
  if (!file) return file.error();
  size_t bytes_read = bytes.size();
  const IncludeResolver counting = [&](const std::string& path) {
    Result<IncludedFile> included = resolver(path);
    if (included) bytes_read += included->bytes.size();
    return included;
  };
  Result<Source> source = expand_includes(name, *file, resolver ? counting : resolver);
  if (!source) return source.error();
  Cart cart{name, file->rom, std::move(*source), file->label, std::move(file->warnings)};
  cart.bytes_read = bytes_read;
  return cart;
}

Result<Cart> load_built_in(EmbeddedFiles files, const std::string& path) {
  const auto fetch = [files](const std::string& name) -> Result<IncludedFile> {
    const std::optional<std::string_view> bytes = files.find(name);
    if (!bytes) return Error{{name}, "no such file is built in"};
    return IncludedFile{name, std::string(*bytes)};
  };
  const Result<IncludedFile> file = fetch(path);
  if (!file) return file.error();
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  return load_cart(path, file->bytes,
                   [&](const std::string& name) { return fetch(folder + name); });
}

}  // namespace cantrip::cart
