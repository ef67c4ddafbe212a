#pragma once

#include <map>
#include <set>
#include <type_traits>
#include <vector>

namespace cantrip::devtools {

// A Pairing finds out which items of an old list have become which items of a fresh one. Its user
// applies rules in turn, the surest first, and each rule sees only what is still unpaired.
template <typename Item>
struct Pairing {
  std::vector<const Item*> old;  // the items that have no partner yet, in order
  std::vector<const Item*> fresh;
  std::map<const Item*, const Item*> old_of;  // the partner of each fresh item that has one

  // Pairs off the items for which `key_of` gives the same key, the first with the first.
  template <typename KeyOf>
  void pair_by(KeyOf key_of) {
    std::multimap<std::invoke_result_t<KeyOf, const Item&>, const Item*> waiting;
    for (const Item* item : old) waiting.emplace(key_of(*item), item);
    for (const Item* item : fresh) {
      const auto partner = waiting.lower_bound(key_of(*item));
      if (partner == waiting.end() || partner->first != key_of(*item)) continue;
      old_of[item] = partner->second;
      waiting.erase(partner);
    }
    forget_paired();
  }

  // If both lists are equally long, pairs off the items at the same position for which `fit` holds.
  template <typename Fit>
  void pair_by_place(Fit fit) {
    if (old.size() != fresh.size()) return;
    for (size_t index = 0; index < old.size(); ++index) {
      if (fit(*old[index], *fresh[index])) old_of[fresh[index]] = old[index];
    }
    forget_paired();
  }

 private:
  void forget_paired() {
    std::set<const Item*> taken;
    for (const auto& [now, was] : old_of) taken.insert(was);
    std::erase_if(old, [&](const Item* item) { return taken.contains(item); });
    std::erase_if(fresh, [&](const Item* item) { return old_of.contains(item); });
  }
};

}  // namespace cantrip::devtools
