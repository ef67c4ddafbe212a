// The targets that read web exports and zips.
#include "base/concat.h"
#include "cart/container.h"
#include "cart/names.h"
#include "cart/rom_layout.h"
#include "cart/web_export.h"
#include "targets.h"

namespace cantrip::fuzz {
namespace {

// A cart is 32,768 numbers, so each of the first few @ signs stands for half of that many zeros.
std::string with_zeros(std::string_view bytes) {
  std::string text;
  int left = 4;
  for (const char byte : bytes) {
    if (byte != '@' || left-- <= 0) {
      text += byte;
      continue;
    }
    const size_t start = text.size();
    for (text += "0,"; text.size() - start < cart::rom_layout::image_size;) {
      text += text.substr(start);
    }
  }
  return text;
}

void check_container(const std::string& name, std::string_view bytes) {
  const auto itself = [bytes](const std::string& path) -> Result<cart::IncludedFile> {
    require(!path.starts_with('/') && !path.starts_with("../"), "a script is beside its page");
    return cart::IncludedFile{path, concat("_cartdat=", bytes)};
  };
  const Result<cart::Container> container = cart::decode_container(name, bytes, itself);
  if (!container) return require(!container.error().message.empty(), "a refusal has a cause");
  require(!container->carts.empty(), "a container has a cart");
  for (const std::string& path : container->carts) {
    require(container->files.contains(path), "each cart is among the files");
    const Result<std::string> plain = cart::path_from("", path);
    require(plain && *plain == path, "no path leads out of the folder");
  }
}

}  // namespace

void web_script_target(std::string_view bytes) { check_container("fuzz.js", with_zeros(bytes)); }

// Whole carts are slow to read and are left to that target, so the label is read directly.
void web_page_target(std::string_view bytes) {
  check_container("fuzz.html", bytes);
  (void)cart::label_of_page(bytes);
}

void zip_target(std::string_view bytes) { check_container("fuzz.zip", bytes); }

}  // namespace cantrip::fuzz
