#include "devtools/export/gather.h"

#include <map>
#include <set>

#include "base/concat.h"
#include "base/text.h"
#include "cart/names.h"
#include "lang/parser.h"
#include "os/files.h"
#include "os/native_path.h"
#include "os/paths.h"
#include "session/cart_files.h"

namespace cantrip {
namespace {

using Files = std::map<std::string, std::string>;  // by full path

// Links are not followed, because a cart names its files by the way that leads to them.
std::string full_path(const std::string& path) {
  return normal_path(join_path(real_path(""), path));
}

Result<Cart> read_into(Files& files, const std::string& path, const std::string& bytes,
                       const std::string& root) {
  files[full_path(path)] = bytes;
  const IncludeResolver from_disk = include_resolver(path, Sandbox(path, root));
  Result<Cart> cart = load_cart(path, bytes, [&](const std::string& name) {
    Result<IncludedFile> file = from_disk(name);
    if (file) files[full_path(file->name)] = file->bytes;
    return file;
  });
  if (!cart) return cart;
  const auto syntax = parse_to_play(cart->source);
  return syntax ? cart : syntax.error();
}

// No value unless every cart reads the same from a bundle that starts at `folder`.
std::optional<Bundle> bundle_from(const std::string& folder, const Files& files,
                                  const std::vector<Cart>& carts) {
  const auto relative = [&folder](const std::string& path) {
    return utf8_path(native_path(path).lexically_relative(native_path(folder)));
  };
  Bundle bundle;
  for (const auto& [path, bytes] : files) {
    if (!is_within(path, folder)) return std::nullopt;
    bundle.files[relative(path)] = bytes;
  }
  for (const Cart& cart : carts) {
    bundle.carts.push_back(relative(full_path(cart.name)));
    const Result<Cart> bundled = bundle.read_cart(bundle.carts.back());
    if (!bundled || bundled->source.text != cart.source.text) return std::nullopt;
  }
  return bundle;
}

// The deepest folder that serves gives away the least about the author's disk.
Result<Bundle> smallest_bundle(const Files& files, const std::vector<Cart>& carts) {
  std::string folder = full_path(carts.front().name);
  while (folder != folder_of(folder)) {
    folder = folder_of(folder);
    if (std::optional<Bundle> bundle = bundle_from(folder, files, carts)) return *bundle;
  }
  return Error{{carts.front().name}, "to be exported, a cart must #include by relative paths"};
}

// `code` is in lower case.
bool names_file(const std::string& code, const std::string& file) {
  const std::string stem = loose_form(cart_stem(file));
  const auto has = [&code](const std::string& text) { return code.find(text) != code.npos; };
  return has(stem + ".p8") || has(concat("load(\"", stem, '"')) ||
         has(concat("load\"", stem, '"')) || has(concat("load('", stem, '\'')) ||
         has(concat("\"#", stem, '"'));
}

// For each folder that the carts are in, the names of the other carts there.
std::map<std::string, std::vector<std::string>> neighbours_of(const std::vector<Cart>& carts,
                                                              const Files& files) {
  std::set<std::string> bundled;
  for (const auto& [path, bytes] : files) bundled.insert(cart_stem(path));
  std::map<std::string, std::vector<std::string>> neighbours;
  for (const Cart& cart : carts) neighbours.try_emplace(folder_of(cart.name));
  for (auto& [folder, names] : neighbours) {
    names = list_folder(folder);
    std::erase_if(names, [&bundled](const std::string& name) {
      return !is_cart_name(name) || bundled.contains(cart_stem(name));
    });
  }
  return neighbours;
}

std::vector<Error> warnings_about(const std::vector<Cart>& carts, const Files& files) {
  const auto neighbours = neighbours_of(carts, files);
  std::vector<Error> warnings;
  for (const Cart& cart : carts) {
    warnings.insert(warnings.end(), cart.warnings.begin(), cart.warnings.end());
    const std::string code = to_lower(cart.source.text);
    for (const std::string& name : neighbours.at(folder_of(cart.name))) {
      if (!names_file(code, name)) continue;
      warnings.push_back({{cart.name},
                          concat("its code names ", name, ", which is not in the export; to ",
                                 "bundle it, list it after the first cart")});
    }
  }
  return warnings;
}

}  // namespace

Result<Gathered> gather_carts(const ExportOptions& options) {
  Files files;
  std::vector<Cart> carts;
  for (const std::string& path : options.carts) {
    const bool is_given = path == options.carts.front() && !options.first_cart_bytes.empty();
    const Result<std::string> bytes =
        is_given ? options.first_cart_bytes : read_file(path, max_cart_file_size);
    if (!bytes) return bytes.error();
    Result<Cart> cart = read_into(files, path, *bytes, options.root);
    if (!cart) return cart.error();
    carts.push_back(std::move(*cart));
  }
  Result<Bundle> bundle = smallest_bundle(files, carts);
  if (!bundle) return bundle.error();

  Gathered gathered{.bundle = std::move(*bundle), .warnings = warnings_about(carts, files)};
  for (const auto& [path, bytes] : files) gathered.sources.push_back(path);
  for (const auto& [path, bytes] : gathered.bundle.files) {
    if (!is_utf8(path)) return Error{{path}, "to be exported, a file needs a name in UTF-8"};
  }
  return gathered;
}

}  // namespace cantrip
