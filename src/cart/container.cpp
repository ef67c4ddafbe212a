#include "cart/container.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "cart/cover.h"
#include "cart/first_cart.h"
#include "cart/names.h"
#include "cart/png.h"
#include "cart/web_export.h"
#include "cart/zip_reader.h"

namespace cantrip::cart {
namespace {

bool has_extension(std::string_view name, std::string_view extension) {
  return to_lower(name).ends_with(extension);
}

Result<Container> decode_script(const std::string& name, std::string_view text) {
  Result<std::vector<ExportedCart>> carts = read_exported_carts(name, text);
  if (!carts) return carts.error();
  Container container{.has_rom_images = true};
  for (ExportedCart& cart : *carts) {
    if (container.files.try_emplace(cart.name, std::move(cart.image)).second) {
      container.carts.push_back(cart.name);
    }
  }
  return container;
}

Result<Container> decode_script_of_page(const std::string& name, std::string_view page,
                                        const IncludeResolver& resolver) {
  if (has_exported_carts(page)) return decode_script(name, page);
  std::optional<Error> unread;
  for (const std::string& path : scripts_of_page(page)) {
    const Result<IncludedFile> script = resolver(path);
    if (!script) {
      if (!unread) unread = script.error();
      continue;
    }
    const std::string text = normalize_text(script->bytes);
    if (!has_exported_carts(text)) continue;
    Result<Container> container = decode_script(script->name, text);
    if (container) container->script = script->name;
    return container;
  }
  if (!unread) return Error{{name}, "not a cart: it is not the page of a web export from PICO-8"};
  return Error{{name}, concat("a web export's carts are in its script, but ", unread->message)};
}

// Unpacks the files of one zip, within the limits.
class Unzipper {
 public:
  Unzipper(const std::string& name, std::string_view zip) : name_(name), zip_(zip) {}

  Result<std::string> read(const ZipMember& member) {
    // Members can share their packed bytes, so those are counted if they are more.
    const size_t size = std::max(member.size, member.packed_size);
    if (size > max_cart_file_size || size > bytes_left_ || files_left_ == 0) {
      return Error{{name_},
                   concat("too large: the limit is ", max_unzipped_bytes >> 20, " MiB in ",
                          max_unzipped_files, " files, unpacked, and ", max_cart_file_size >> 20,
                          " MiB for each")};
    }
    bytes_left_ -= size;
    --files_left_;
    return unzip(name_, zip_, member);
  }

 private:
  const std::string& name_;
  std::string_view zip_;
  size_t bytes_left_ = max_unzipped_bytes;
  size_t files_left_ = max_unzipped_files;
};

// Returns the members under plain paths, those in fewer folders first. It leaves out hidden files,
// such as those that macOS adds, and any whose path would lead out of the archive.
std::vector<ZipMember> visible_members(std::vector<ZipMember> members) {
  constexpr size_t longest_path = 512;
  for (ZipMember& member : members) {
    const bool is_file = member.path.size() <= longest_path && !member.path.ends_with('/');
    const Result<std::string> path = is_file ? path_from("", member.path) : Error{};
    member.path = path && ('/' + *path).find("/.") == std::string::npos ? *path : "";
  }
  std::erase_if(members, [](const ZipMember& member) { return member.path.empty(); });
  const auto depth = [](const ZipMember& member) {
    return std::count(member.path.begin(), member.path.end(), '/');
  };
  std::stable_sort(members.begin(), members.end(),
                   [&](const ZipMember& a, const ZipMember& b) { return depth(a) < depth(b); });
  return members;
}

// Returns the label on the first page that names the script at `path`.
std::optional<Picture> label_in_zip(Unzipper& zip, const std::vector<ZipMember>& members,
                                    const std::string& path) {
  for (const ZipMember& member : members) {
    const Result<std::string> page = is_page_name(member.path) ? zip.read(member) : Error{};
    if (page && (member.path == path || page->find(last_part(path)) != std::string::npos)) {
      return label_of_page(*page);
    }
  }
  return std::nullopt;
}

// The error has no message if the zip holds no web export.
Result<Container> decode_zipped_export(const std::string& name, Unzipper zip,
                                       const std::vector<ZipMember>& members) {
  Error unread;
  for (const ZipMember& member : members) {
    if (!has_extension(member.path, ".js") && !is_page_name(member.path)) continue;
    const Result<std::string> bytes = zip.read(member);
    if (!bytes) unread = bytes.error();
    const std::string text = bytes ? normalize_text(*bytes) : "";
    if (!has_exported_carts(text)) continue;
    Result<Container> container = decode_script(concat(name, '/', member.path), text);
    if (container) container->label = label_in_zip(zip, members, member.path);
    return container;
  }
  return unread;
}

bool is_zipped_cart(const std::string& path, std::string_view bytes) {
  if (is_cart_name(path) || has_extension(path, ".p8.rom")) return true;
  const Result<ImageSize> size = png_size(path, bytes);
  return size && size->width == cover_width && size->height == cover_height;
}

// The result has no carts if the zip holds none.
Result<Container> decode_zipped_carts(const std::string& name, Unzipper zip,
                                      const std::vector<ZipMember>& members) {
  Container container;
  for (const ZipMember& member : members) {
    const bool may_be_included =
        has_extension(member.path, ".lua") || has_extension(member.path, ".txt");
    if (!may_be_included && !format_from_name(member.path)) continue;
    Result<std::string> bytes = zip.read(member);
    if (!bytes) return bytes.error();
    const bool is_cart = !may_be_included && is_zipped_cart(member.path, *bytes);
    if (!is_cart && !may_be_included) continue;
    const bool is_new = container.files.try_emplace(member.path, std::move(*bytes)).second;
    if (is_new && is_cart) container.carts.push_back(member.path);
  }
  if (container.carts.size() > max_contained_carts) {
    return Error{{name}, concat("too many carts: the limit is ", max_contained_carts)};
  }
  std::map<std::string, std::string> carts;
  for (const std::string& path : container.carts) carts[path] = container.files[path];
  std::sort(container.carts.begin(), container.carts.end());
  if (const std::optional<std::string> first = find_first_cart(carts)) {
    std::erase(container.carts, *first);
    container.carts.insert(container.carts.begin(), *first);
  }
  return container;
}

// A web export is preferred to any carts beside it, since it has every part of its game.
Result<Container> decode_zip(const std::string& name, std::string_view bytes) {
  Result<std::vector<ZipMember>> listed = list_zip(name, bytes);
  if (!listed) return listed.error();
  const std::vector<ZipMember> members = visible_members(std::move(*listed));
  Result<Container> exported = decode_zipped_export(name, {name, bytes}, members);
  if (exported) return exported;
  Result<Container> carts = decode_zipped_carts(name, {name, bytes}, members);
  if (!carts || !carts->carts.empty()) return carts;
  if (!exported.error().message.empty()) return exported;
  return Error{{name}, "not a cart: the zip holds no cart, and no web export from PICO-8"};
}

}  // namespace

bool is_page_name(std::string_view name) {
  return has_extension(name, ".html") || has_extension(name, ".htm");
}

bool is_container_name(std::string_view name) {
  return has_extension(name, ".js") || has_extension(name, ".zip") || is_page_name(name);
}

size_t max_container_size(std::string_view name) {
  return has_extension(name, ".zip") ? max_zip_size : max_cart_file_size;
}

Result<Container> decode_container(const std::string& name, std::string_view bytes,
                                   const IncludeResolver& resolver) {
  if (bytes.empty()) return Error{{name}, "not a cart: the file is empty"};
  if (has_extension(name, ".zip")) return decode_zip(name, bytes);
  const std::string text = normalize_text(bytes);
  if (!is_page_name(name)) return decode_script(name, text);
  Result<Container> container = decode_script_of_page(name, text, resolver);
  if (container) container->label = label_of_page(text);
  return container;
}

}  // namespace cantrip::cart
