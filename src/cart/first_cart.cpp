#include "cart/first_cart.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/text.h"
#include "cart/cart_file.h"

namespace cantrip::cart {
namespace {

struct Candidate {
  std::string path;
  std::string stem;  // in lower case, as the code is
  std::string code;
  bool is_listing = false;
  int names = 0;
  int named_by = 0;

  // The least is the best. Data carts have no code, and tests are not the game.
  auto rank() const {
    const bool is_named_first = stem == "main" || stem.ends_with("title") || stem.ends_with("menu");
    const auto depth = std::count(path.begin(), path.end(), '/');
    return std::tuple(stem.ends_with("_test"), trim(code).empty(), is_listing, named_by > 0,
                      !is_named_first, -names, depth, stem.size());
  }
};

// A name counts only as a string or a path would end with it, since a stem such as "a" is in any
// code.
bool names_cart(const std::string& code, const std::string& stem) {
  for (size_t at = code.find(stem); at != std::string::npos; at = code.find(stem, at + 1)) {
    const std::string_view after = std::string_view(code).substr(at + stem.size());
    const char before = at > 0 ? code[at - 1] : ' ';
    const bool is_quoted = std::string_view("\"'#/").find(before) != std::string_view::npos;
    const bool has_extension = after.starts_with(".p8") || after.starts_with(".lua");
    if (is_quoted && (after.starts_with('"') || after.starts_with('\''))) return true;
    if (has_extension && (is_quoted || before == ' ')) return true;
  }
  return false;
}

// Returns whether the code could join a number to the start of the name, as in load("level"..n).
bool names_numbered_cart(const std::string& code, const std::string& stem) {
  const std::string start = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
  return !start.empty() && start != stem && names_cart(code, start);
}

}  // namespace

std::optional<std::string> find_first_cart(const std::map<std::string, std::string>& files) {
  std::vector<Candidate> candidates;
  for (const auto& [path, bytes] : files) {
    const std::optional<CartFormat> format = format_from_name(path);
    const Result<CartFile> file = format ? decode_cart_file(path, bytes) : Error{};
    if (!file) continue;
    candidates.push_back(
        {path, to_lower(cart_stem(path)), to_lower(file->code), format == CartFormat::lua});
  }
  for (Candidate& one : candidates) {
    for (Candidate& other : candidates) {
      if (&one == &other || one.stem.ends_with("_test")) continue;
      if (!names_cart(one.code, other.stem) && !names_numbered_cart(one.code, other.stem)) continue;
      ++one.names;
      ++other.named_by;
    }
  }
  const auto best =
      std::min_element(candidates.begin(), candidates.end(),
                       [](const Candidate& a, const Candidate& b) { return a.rank() < b.rank(); });
  return best == candidates.end() ? std::nullopt : std::optional(best->path);
}

}  // namespace cantrip::cart
