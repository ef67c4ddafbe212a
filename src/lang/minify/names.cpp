// Chooses names for PICO-8's compressor, which has two ways to save bits. A character costs less
// the more recently it was used, so names are made of the letters that the keywords use most. And
// text that has been seen before is copied, so locals are named to make the code repeat itself.

#include "lang/minify/names.h"

#include <algorithm>
#include <array>
#include <random>
#include <unordered_map>

#include "lang/minify/repeats.h"

namespace cantrip::lang::minifier {
namespace {

// Returns the letters, with those first that the rest of the code uses most.
std::string letters_by_use(const Listing& listing, uint32_t variation) {
  std::array<size_t, 256> counts{};
  for (const Piece& piece : listing.pieces) {
    const bool is_kept = piece.variable != nullptr && piece.variable->keeps_name;
    for (const char c : is_kept ? piece.variable->name : piece.text) {
      ++counts[static_cast<uint8_t>(c)];
    }
  }
  std::string letters = "abcdefghijklmnopqrstuvwxyz_";
  std::stable_sort(letters.begin(), letters.end(), [&counts](char a, char b) {
    return counts[static_cast<uint8_t>(a)] > counts[static_cast<uint8_t>(b)];
  });
  std::mt19937 random(variation);
  for (int swaps = variation != 0 ? 6 : 0; swaps > 0; --swaps) {
    const size_t first = random() % 12;
    std::swap(letters[first], letters[first + 1 + random() % 3]);
  }
  return letters;
}

class Namer {
 public:
  Namer(const Program& program, const Listing& listing, const Naming& naming)
      : program_(program),
        listing_(listing),
        naming_(naming),
        letters_(letters_by_use(listing, naming.variation)),
        places_(program.variables.size()),
        chosen_(program.variables.size(), none) {
    for (size_t at = 0; at < listing.pieces.size(); ++at) {
      if (const Variable* each = listing.pieces[at].variable) places_[each->number].push_back(at);
    }
    list_short_names();
  }

  std::vector<std::string> run() {
    std::vector<const Variable*> renamed;
    for (const Variable& variable : program_.variables) {
      if (variable.keeps_name) {
        give(variable, number_of(variable.name));
      } else if (!places_[variable.number].empty()) {
        renamed.push_back(&variable);
      }
    }
    std::stable_sort(renamed.begin(), renamed.end(), [this](const Variable* a, const Variable* b) {
      return weight(*a) > weight(*b);
    });
    for (const Variable* variable : renamed) give(*variable, first_free_name(*variable));
    if (naming_.repeat_passes > 0) make_repeats(renamed);

    std::vector<std::string> result;
    result.reserve(chosen_.size());
    for (const size_t number : chosen_) result.push_back(number == none ? "" : names_[number].text);
    return result;
  }

 private:
  static constexpr size_t none = SIZE_MAX;

  struct Name {
    std::string text;
    bool suits_global = true;
    bool suits_field = true;
    size_t barred_in = 0;  // the last round in which a rival had this name
  };

  size_t number_of(const std::string& text) {
    const auto [entry, is_new] = numbers_.try_emplace(text, names_.size());
    if (is_new) {
      const bool is_key = program_.reserved_keys.contains(text);
      names_.push_back({text,
                        !is_known_to_console(text) && !(is_key && program_.mentions_environment),
                        !is_key});
    }
    return entry->second;
  }

  void offer(const std::string& text) {
    if (is_identifier(text)) best_first_.push_back(number_of(text));
  }

  void list_short_names() {
    for (const char letter : letters_) offer({letter});
    for (char capital = 'A'; naming_.uses_capitals && capital <= 'Z'; ++capital) offer({capital});
    for (size_t sum = 0; sum < 2 * letters_.size(); ++sum) {
      for (size_t first = 0; first <= sum && first < letters_.size(); ++first) {
        if (sum - first < letters_.size()) offer({letters_[first], letters_[sum - first]});
      }
    }
  }

  size_t weight(const Variable& variable) const {
    if (!variable.wanted_name.empty()) return SIZE_MAX;
    return places_[variable.number].size() * (variable.is_local() ? naming_.local_weight : 1);
  }

  void bar_names_of_rivals(const Variable& variable) {
    ++round_;
    for (const Variable* rival : listing_.rivals[variable.number]) {
      if (chosen_[rival->number] != none) names_[chosen_[rival->number]].barred_in = round_;
    }
  }

  bool suits(const Variable& variable, size_t number) const {
    const Name& name = names_[number];
    if (name.barred_in == round_ || name.text == "self" || name.text == "print") return false;
    if (variable.kind == Variable::Kind::global) return name.suits_global;
    return variable.kind != Variable::Kind::field || name.suits_field;
  }

  size_t first_free_name(const Variable& variable) {
    bar_names_of_rivals(variable);
    if (!variable.wanted_name.empty() && !is_known_to_console(variable.wanted_name)) {
      if (const size_t wanted = number_of(variable.wanted_name); suits(variable, wanted)) {
        return wanted;
      }
    }
    for (size_t rank = 0;; ++rank) {
      if (rank == best_first_.size()) offer(letters_[0] + std::to_string(rank));
      if (suits(variable, best_first_[rank])) return best_first_[rank];
    }
  }

  void give(const Variable& variable, size_t number) {
    chosen_[variable.number] = number;
    if (variable.kind == Variable::Kind::global) names_[number].suits_global = false;
    if (variable.kind == Variable::Kind::field) names_[number].suits_field = false;
  }

  // Gives each local in turn the letter with which most of the code around its uses is also found
  // elsewhere.
  void make_repeats(const std::vector<const Variable*>& renamed) {
    std::vector<uint32_t> symbols;
    symbols.reserve(listing_.pieces.size());
    for (const Piece& piece : listing_.pieces) {
      const bool is_name = piece.variable != nullptr;
      symbols.push_back(
          static_cast<uint32_t>(is_name ? chosen_[piece.variable->number] : number_of(piece.text)));
    }
    RepeatCounter repeats(std::move(symbols));
    for (int pass = 0; pass < naming_.repeat_passes; ++pass) {
      for (const Variable* variable : renamed) {
        if (variable->is_local() && variable->wanted_name.empty()) improve(*variable, repeats);
      }
    }
  }

  void improve(const Variable& local, RepeatCounter& repeats) {
    constexpr size_t letters_to_try = 16;
    const std::vector<size_t>& places = places_[local.number];
    bar_names_of_rivals(local);
    repeats.take_out(places);
    int64_t best_score = INT64_MIN;
    for (size_t rank = 0; rank < letters_to_try; ++rank) {
      const size_t name = best_first_[rank];
      if (!suits(local, name)) continue;
      const int64_t score = int64_t{32} * repeats.count_with(static_cast<uint32_t>(name)) -
                            naming_.letter_cost * static_cast<int64_t>(rank * places.size());
      if (score > best_score) {
        best_score = score;
        chosen_[local.number] = name;
      }
    }
    repeats.put_back(static_cast<uint32_t>(chosen_[local.number]));
  }

  const Program& program_;
  const Listing& listing_;
  const Naming& naming_;
  std::string letters_;
  std::vector<std::vector<size_t>> places_;  // by Variable::number, where it is in the listing
  std::vector<size_t> chosen_;               // by Variable::number, its place in `names_`
  std::vector<Name> names_;
  std::unordered_map<std::string, size_t> numbers_;
  std::vector<size_t> best_first_;
  size_t round_ = 0;
};

}  // namespace

std::vector<std::string> choose_names(const Program& program, const Listing& listing,
                                      const Naming& naming) {
  return Namer(program, listing, naming).run();
}

}  // namespace cantrip::lang::minifier
