#include "lang/minify/minify.h"

#include <algorithm>

#include "lang/minify/names.h"
#include "lang/minify/passes.h"
#include "lang/parser.h"
#include "lang/token_count.h"

namespace cantrip::lang {
namespace minifier {
namespace {

// One rewrite opens the way for another, so they take turns until none has anything to do.
void rewrite(Program& program) {
  constexpr int most_rounds = 12;
  bool has_changed = true;
  for (int round = 0; has_changed && round < most_rounds; ++round) {
    has_changed = false;
    for (const auto pass : {fold_constants, remove_unused, simplify_expressions, simplify_branches,
                            inline_functions, inline_locals}) {
      count_uses(program);
      follow_start_up(program);
      has_changed |= pass(program);
    }
  }
  count_uses(program);
  follow_start_up(program);
  merge_assignments(program);
}

// Tries ways to write the program, changing one choice at a time, and keeps the smallest.
class SpellingSearch {
 public:
  SpellingSearch(const Program& program, const std::string& heading, const MinifyOptions& options)
      : program_(program), heading_(heading), options_(options), code_(spell(best_)) {}

  std::string run() {
    if (!options_.compressed_size) return code_;
    size_ = options_.compressed_size(code_);
    tokens_ = count_tokens(code_);
    try_with([](Choices& choices) { choices.layout.longest_short_if = 0; });
    try_with([](Choices& choices) { choices.naming.local_weight = 100; });
    try_with([](Choices& choices) { choices.naming.letter_cost = 6; });
    if (options_.renames_all) {
      try_with([](Choices& choices) { choices.naming.uses_capitals = true; });
      try_with([](Choices& choices) { choices.layout.renames_self = true; });
    }
    if (is_near_miss()) search_harder();
    return code_;
  }

 private:
  struct Choices {
    Layout layout{.longest_short_if = SIZE_MAX};
    Naming naming{.local_weight = 4, .repeat_passes = 3};
  };

  // A search gains a percent or so, and is not worth its time for a cart that needs far more.
  bool is_near_miss() const {
    const size_t limit = options_.compressed_limit;
    return size_ > limit && size_ < limit + limit / 25;
  }

  void search_harder() {
    constexpr uint32_t variations = 24;
    try_with([](Choices& choices) { choices.layout.longest_short_if = 1; });
    try_with([](Choices& choices) { choices.layout.renames_self = true; });
    try_with([](Choices& choices) { choices.layout.spells_print = true; });
    for (const int cost : {1, 4, 10}) {
      try_with([&](Choices& choices) { choices.naming.letter_cost = cost; });
    }
    for (uint32_t variation = 1; variation <= variations && is_near_miss(); ++variation) {
      try_with([&](Choices& choices) { choices.naming.variation = variation; });
    }
  }

  std::string spell(const Choices& choices) const {
    const Listing listing = print(program_, choices.layout);
    return heading_ + join_pieces(listing, choose_names(program_, listing, choices.naming));
  }

  template <typename Change>
  void try_with(const Change& change) {
    Choices choices = best_;
    change(choices);
    std::string code = spell(choices);
    if (count_tokens(code) > std::max(tokens_, token_limit)) return;
    if (code.size() > std::max<size_t>(code_.size(), character_limit)) return;
    const size_t size = options_.compressed_size(code);
    if (size >= size_) return;
    best_ = choices;
    code_ = std::move(code);
    size_ = size;
  }

  const Program& program_;
  const std::string& heading_;
  const MinifyOptions& options_;
  Choices best_;
  std::string code_;
  size_t size_ = 0;
  int tokens_ = 0;  // of the first spelling, which has the fewest
};

}  // namespace
}  // namespace minifier

Result<std::string> minify(const Source& source, const MinifyOptions& options) {
  const Result<Tree> tree = parse(source);
  if (!tree) return tree.error();
  const minifier::Hints hints(source.text, *tree);
  minifier::Program program = minifier::lower(source.text, *tree, hints, options.renames_all);
  survey(program, options);
  if (!is_paced_by_cycles(program)) minifier::rewrite(program);
  count_uses(program);
  return minifier::SpellingSearch(program, hints.heading(), options).run();
}

}  // namespace cantrip::lang
