#include "devtools/export/gather.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/names.h"
#include "lang/index.h"
#include "lang/parser.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

using Files = std::map<std::string, std::string>;  // by full path

// Makes a path absolute without following links, because a cart names its files by the paths that
// it was given.
std::string full_path(session::FileSystem& fs, const std::string& path) {
  return session::normal_path(session::join_path(fs.real_path(""), path));
}

Result<cart::Cart> read_into(session::FileSystem& fs, Files& files, const std::string& path,
                             const std::string& bytes, const std::string& root) {
  files[full_path(fs, path)] = bytes;
  const cart::IncludeResolver from_disk =
      session::include_resolver(fs, path, session::Sandbox(fs, path, root));
  Result<cart::Cart> cart = cart::load_cart(path, bytes, [&](const std::string& name) {
    Result<cart::IncludedFile> file = from_disk(name);
    if (file) files[full_path(fs, file->name)] = file->bytes;
    return file;
  });
  if (!cart) return cart;
  const auto syntax = lang::parse_to_play(cart->source);
  return syntax ? cart : syntax.error();
}

// Bundles the files relative to `folder`. Returns no value unless every cart reads the same from
// that bundle.
std::optional<console::Bundle> bundle_from(session::FileSystem& fs, const std::string& folder,
                                           const Files& files,
                                           const std::vector<cart::Cart>& carts) {
  console::Bundle bundle;
  for (const auto& [path, bytes] : files) {
    if (!session::is_within(path, folder)) return std::nullopt;
    bundle.files[session::relative_path(path, folder)] = bytes;
  }
  for (const cart::Cart& cart : carts) {
    bundle.carts.push_back(session::relative_path(full_path(fs, cart.name), folder));
    const Result<cart::Cart> bundled = bundle.read_cart(bundle.carts.back());
    if (!bundled || bundled->source.text != cart.source.text) return std::nullopt;
  }
  return bundle;
}

// Bundles the files relative to the deepest folder that works, which reveals the least about the
// author's disk.
Result<console::Bundle> smallest_bundle(session::FileSystem& fs, const Files& files,
                                        const std::vector<cart::Cart>& carts) {
  std::string folder = full_path(fs, carts.front().name);
  while (folder != session::folder_of(folder)) {
    folder = session::folder_of(folder);
    if (std::optional<console::Bundle> bundle = bundle_from(fs, folder, files, carts)) {
      return *bundle;
    }
  }
  return Error{{carts.front().name}, "to be exported, a cart must #include by relative paths"};
}

// The strings of a cart that could name another, in lower case.
struct CartNames {
  explicit CartNames(const Source& source) {
    const lang::Tree tree = lang::parse_with_recovery(source);
    for (const auto* string : tree.every<lang::String>()) {
      strings.push_back(to_lower(string->value));
    }
    const lang::SymbolIndex index(tree);
    for (const lang::Reference& use : index.references()) {
      if (use.call == nullptr) continue;
      const std::string_view function = use.symbol->name;
      if (function == "load") note_argument(*use.call, 0, loaded);
      if (function == "reload") note_argument(*use.call, 3, reloaded);
      if (function == "cstore") has_cstore = true;
    }
  }

  static void note_argument(const lang::Call& call, size_t index, std::set<std::string>& names) {
    if (index >= call.arguments.size()) return;
    const auto* name = call.arguments[index]->as<lang::String>();
    if (name != nullptr && !name->value.empty()) names.insert(to_lower(name->value));
  }

  // Without its extension a name could be any word, so then it counts only in load() and
  // reload(), or after a `#`.
  bool include(const std::string& file) const {
    const std::string stem = cart::loose_form(cart::cart_stem(file));
    return loaded.contains(stem) || reloaded.contains(stem) ||
           std::any_of(strings.begin(), strings.end(), [&](const std::string& text) {
             return text == '#' + stem || text.find(stem + ".p8") != text.npos;
           });
  }

  std::vector<std::string> strings;
  std::set<std::string> loaded;
  std::set<std::string> reloaded;
  bool has_cstore = false;
};

// Returns, for each folder that the carts are in, the names of the other carts there.
std::map<std::string, std::vector<std::string>> neighbours_of(session::FileSystem& fs,
                                                              const std::vector<cart::Cart>& carts,
                                                              const Files& files) {
  std::set<std::string> bundled;
  for (const auto& [path, bytes] : files) bundled.insert(cart::cart_stem(path));
  std::map<std::string, std::vector<std::string>> neighbours;
  for (const cart::Cart& cart : carts) neighbours.try_emplace(session::folder_of(cart.name));
  for (auto& [folder, names] : neighbours) {
    names = fs.list(folder);
    std::erase_if(names, [&bundled](const std::string& name) {
      return !cart::is_cart_name(name) || bundled.contains(cart::cart_stem(name));
    });
  }
  return neighbours;
}

// Returns the carts that the code of the bundle's cart at `path` names, and that are not bundled.
// Each is there once, by its stem.
std::map<std::string, std::string> left_out(const console::Bundle& bundle, const std::string& path,
                                            const CartNames& named, bool game_has_cstore,
                                            const std::vector<std::string>& neighbours) {
  std::map<std::string, std::string> missing;
  const auto add = [&missing](const std::string& name) {
    missing.emplace(cart::loose_form(cart::cart_stem(name.substr(name.starts_with('#') ? 1 : 0))),
                    name);
  };
  for (const std::string& name : neighbours) {
    if (named.include(name)) add(name);
  }
  // A game that uses cstore() may make the carts that it reloads.
  std::set<std::string> needed = named.loaded;
  if (!game_has_cstore) needed.insert(named.reloaded.begin(), named.reloaded.end());
  console::BundledCarts bundled(bundle, {});
  for (const std::string& text : needed) {
    const std::string name = p8scii_to_file_name(text);
    if (!bundled.find(path, name)) add(name);
  }
  return missing;
}

std::vector<Error> warnings_about(session::FileSystem& fs, const std::vector<cart::Cart>& carts,
                                  const Files& files, const console::Bundle& bundle) {
  const auto neighbours = neighbours_of(fs, carts, files);
  std::vector<CartNames> named;
  named.reserve(carts.size());
  for (const cart::Cart& cart : carts) named.emplace_back(cart.source);
  const bool has_cstore = std::any_of(named.begin(), named.end(),
                                      [](const CartNames& names) { return names.has_cstore; });
  std::vector<Error> warnings;
  for (size_t i = 0; i < carts.size(); ++i) {
    const cart::Cart& cart = carts[i];
    warnings.insert(warnings.end(), cart.warnings.begin(), cart.warnings.end());
    for (const auto& [stem, name] : left_out(bundle, bundle.carts[i], named[i], has_cstore,
                                             neighbours.at(session::folder_of(cart.name)))) {
      warnings.push_back(
          {{cart.name},
           session::format_text("its code names {}, which is not in the export; to bundle "
                                "it, list it after the first cart",
                                name)});
    }
  }
  return warnings;
}

}  // namespace

Result<Gathered> gather_carts(session::FileSystem& fs, const ExportOptions& options) {
  Files files;
  std::vector<cart::Cart> carts;
  for (const std::string& path : options.carts) {
    const bool is_given = path == options.carts.front() && !options.first_cart_bytes.empty();
    const Result<std::string> bytes =
        is_given ? options.first_cart_bytes : fs.read(path, cart::max_cart_file_size);
    if (!bytes) return bytes.error();
    Result<cart::Cart> cart = read_into(fs, files, path, *bytes, options.root);
    if (!cart) return cart.error();
    carts.push_back(std::move(*cart));
  }
  Result<console::Bundle> bundle = smallest_bundle(fs, files, carts);
  if (!bundle) return bundle.error();

  Gathered gathered{.bundle = *bundle, .warnings = warnings_about(fs, carts, files, *bundle)};
  for (const auto& [path, bytes] : files) gathered.sources.push_back(path);
  for (const auto& [path, bytes] : gathered.bundle.files) {
    if (!is_utf8(path)) return Error{{path}, "to be exported, a file needs a name in UTF-8"};
  }
  return gathered;
}

}  // namespace cantrip::devtools
