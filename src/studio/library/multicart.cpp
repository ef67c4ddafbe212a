#include "studio/library/multicart.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/concat.h"
#include "base/text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

using CartsByStem = std::multimap<std::string, int>;  // each key is a folder, a slash and a stem

// A download's name ends in its revision, as in "game-3", and a cart may leave that out.
bool is_revision(std::string_view ending) {
  return ending.starts_with('-') && parse_integer(ending.substr(1));
}

void add_matches(const CartsByStem& carts, std::string wanted, std::vector<int>& found) {
  // A start that fits more carts than this is a common word, and no name of a game's.
  constexpr size_t most_matches = 64;
  const bool is_prefix = wanted.ends_with('*');
  if (is_prefix) wanted.pop_back();
  const size_t before = found.size();
  for (auto cart = carts.lower_bound(wanted);
       cart != carts.end() && cart->first.starts_with(wanted); ++cart) {
    const std::string_view ending = std::string_view(cart->first).substr(wanted.size());
    if (ending.find('/') != std::string_view::npos) continue;
    if (is_prefix || ending.empty() || is_revision(ending)) found.push_back(cart->second);
    if (found.size() > before + most_matches) return found.resize(before);
  }
}

// Returns, for each cart, the others that it loads.
std::vector<std::vector<int>> find_links(const std::vector<ListEntry>& carts,
                                         const std::string& downloads) {
  const auto beside = [](const CartInfo& info, const std::string& stem) {
    return session::folder_of(info.path) + '/' + stem;
  };
  CartsByStem by_stem;
  for (int index = 0; index < std::ssize(carts); ++index) {
    const CartInfo& info = *carts[index].info;
    by_stem.emplace(beside(info, to_lower(cart::cart_stem(info.path))), index);
  }
  std::vector<std::vector<int>> links(carts.size());
  for (int index = 0; index < std::ssize(carts); ++index) {
    for (const std::string& stem : carts[index].info->loads) {
      const size_t before = links[index].size();
      add_matches(by_stem, beside(*carts[index].info, stem), links[index]);
      if (links[index].size() > before) continue;
      add_matches(by_stem, concat(downloads, '/', stem), links[index]);
    }
    std::erase(links[index], index);
  }
  return links;
}

}  // namespace

// Parts often load each other, and the title screen too. So the carts take turns to claim all that
// they reach, the likeliest to start a game first: one that has a label, that nothing else loads,
// and whose name is short.
void group_parts(std::vector<ListEntry>& carts, const std::string& downloads) {
  const std::vector<std::vector<int>> links = find_links(carts, downloads);
  std::vector<bool> is_loaded(carts.size());
  std::vector<int> loaders;
  for (int index = 0; index < std::ssize(carts); ++index) {
    for (const int part : links[index]) is_loaded[part] = true;
    if (!links[index].empty()) loaders.push_back(index);
  }
  const auto rank = [&](int index) {
    const CartInfo& info = *carts[index].info;
    return std::tuple(!info.has_label, static_cast<bool>(is_loaded[index]), info.name.size(),
                      index);
  };
  std::sort(loaders.begin(), loaders.end(), [&](int a, int b) { return rank(a) < rank(b); });

  std::vector<bool> is_claimed(carts.size());
  for (const int main : loaders) {
    if (is_claimed[main]) continue;
    is_claimed[main] = true;
    for (std::vector<int> reached = links[main]; !reached.empty();) {
      const int part = reached.back();
      reached.pop_back();
      // A cart with no label that loads one with a label is more likely a tool than a title screen.
      const bool is_game = carts[part].info->has_label && !carts[main].info->has_label;
      if (is_claimed[part] || is_game) continue;
      is_claimed[part] = true;
      carts[part].main = main;
      ++carts[main].parts;
      reached.insert(reached.end(), links[part].begin(), links[part].end());
    }
  }
}

}  // namespace cantrip::studio
