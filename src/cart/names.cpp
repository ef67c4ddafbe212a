#include "cart/names.h"

#include <algorithm>
#include <functional>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/cart_file.h"

namespace cantrip::cart {
namespace {

constexpr std::string_view slashes = "/\\";

bool in_id(char character) {
  return digit_value(character) >= 0 || character == '_' || character == '-';
}

// The BBS calls a cart's revisions ID-0, ID-1 and so on. A file named just ID beats them all.
std::optional<std::string> best_revision(const std::vector<std::string>& names,
                                         const std::string& id) {
  std::optional<std::string> best;
  int64_t highest = -1;
  for (const std::string& name : names) {
    const std::string stem = to_lower(cart_stem(name));
    if (!is_cart_name(name) || !stem.starts_with(id)) continue;
    const std::string rest = stem.substr(id.size());
    int64_t revision = rest.empty() ? INT64_MAX : -1;
    if (rest.starts_with('-')) revision = parse_integer(rest.substr(1)).value_or(-1);
    if (revision < 0 || revision < highest) continue;
    highest = revision;
    best = name;
  }
  return best;
}

}  // namespace

Result<std::string> path_from(const std::string& from, const std::string& name) {
  const Error outside{.message = concat(excerpt(name), " is outside the cart's folder")};
  constexpr std::string_view forbidden{":\0", 2};
  if (name.find_first_of(slashes) == 0 || name.find_first_of(forbidden) != std::string::npos) {
    return outside;
  }
  const std::string whole = from.substr(0, from.rfind('/') + 1) + name;
  std::vector<std::string_view> parts;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find_first_of(slashes));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    if (part == "..") {
      if (parts.empty()) return outside;
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  if (parts.empty()) return Error{.message = concat(excerpt(name), " is not the name of a file")};
  std::string path;
  for (const std::string_view part : parts) path += concat(path.empty() ? "" : "/", part);
  return path;
}

// Names are compared as a cart holds them, where an accented letter and two kana can be the same
// bytes.
std::string loose_form(const std::string& name) { return to_lower(utf8_to_p8scii(name)); }

bool is_cart_name(const std::string& name) {
  const std::string lower = to_lower(name);
  return lower.ends_with(".p8") || lower.ends_with(".p8.png");
}

bool is_download_id(const std::string& id) {
  return !id.empty() && id.size() <= 64 && std::all_of(id.begin(), id.end(), in_id);
}

std::optional<std::string> find_download(const std::vector<std::string>& names,
                                         const std::string& id) {
  if (auto name = best_revision(names, id)) return name;
  const size_t dash = id.rfind('-');
  if (dash == std::string::npos || !parse_integer(id.substr(dash + 1))) return std::nullopt;
  return best_revision(names, id.substr(0, dash));
}

std::string unique_stem(const std::string& cart, std::string_view identity) {
  std::string stem = cart_stem(cart).substr(0, 40);
  std::replace_if(stem.begin(), stem.end(), std::not_fn(in_id), '_');
  std::string hash;
  for (const char byte : sha1(identity).substr(0, 6)) hash += to_hex(byte, 2);
  return concat(stem, "-", hash);
}

std::string overlay_file(const std::string& cart, std::string_view identity) {
  return concat("cstore/", unique_stem(cart, identity), ".overlay");
}

}  // namespace cantrip::cart
