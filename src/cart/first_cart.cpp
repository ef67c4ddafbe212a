#include "cart/first_cart.h"

#include <algorithm>
#include <set>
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

// Returns what the code may be naming. A name counts only as a string or a path would end with it,
// since a stem such as "a" is in any code. The code is read once, as a zip may hold hundreds of
// carts.
std::set<std::string_view> names_in(std::string_view code) {
  constexpr size_t longest_name = 255;
  std::set<std::string_view> names;
  // These are where a name could start: after a quote, # or slash, after a double quote, after the
  // first space since the former, as in an #include line, and after the latest space.
  size_t marked = code.npos;
  size_t quoted = code.npos;
  size_t first_word = 0;
  size_t last_word = 0;
  for (size_t at = 0; at < code.size(); ++at) {
    const auto add = [&](size_t start) {
      if (start < at && at - start <= longest_name) names.insert(code.substr(start, at - start));
    };
    const char character = code[at];
    const bool is_quote = character == '"' || character == '\'';
    if (is_quote) {
      for (const size_t start : {marked, quoted}) add(start);
    } else if (character == '.' &&
               (code.substr(at).starts_with(".p8") || code.substr(at).starts_with(".lua"))) {
      for (const size_t start : {marked, quoted, first_word, last_word}) add(start);
    }
    if (is_quote || character == '#' || character == '/') marked = at + 1;
    if (character == '"') quoted = at + 1;
    if (character == ' ') last_word = at + 1;
    if (character == ' ' && first_word < marked) first_word = at + 1;
  }
  return names;
}

// The code may also join a number to the start of the name, as in load("level"..n).
bool names_cart(const std::set<std::string_view>& names, std::string_view stem) {
  return names.contains(stem) ||
         names.contains(stem.substr(0, stem.find_last_not_of("0123456789") + 1));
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
    if (one.stem.ends_with("_test")) continue;
    const std::set<std::string_view> names = names_in(one.code);
    for (Candidate& other : candidates) {
      if (&one == &other || !names_cart(names, other.stem)) continue;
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
