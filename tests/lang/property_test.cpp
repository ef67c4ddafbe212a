#include <doctest/doctest.h>

#include <algorithm>

#include "base/concat.h"
#include "lang/minify/minify.h"
#include "lang/parser.h"
#include "lang/token_count.h"
#include "outline.h"
#include "support/property.h"
#include "support/tree_checks.h"

using namespace cantrip;
using namespace cantrip::lang;

namespace {

int below(size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(limit)));
}

std::string one_of(std::initializer_list<const char*> choices) {
  return choices.begin()[below(choices.size())];
}

struct Formula {
  std::string code;     // with as few brackets as its meaning allows
  std::string outline;  // with all of them
  int precedence;
};

Formula random_formula(int depth) {
  static const std::vector<std::vector<std::string>> loosest_first = {
      {"or"},
      {"and"},
      {"<", ">", "<=", ">=", "==", "~="},
      {"|"},
      {"^^"},
      {"&"},
      {"<<", ">>", ">>>", "<<>", ">><"},
      {".."},
      {"+", "-"},
      {"*", "/", "\\", "%"},
      {"-", "~", "@", "%", "$", "#", "not "},
      {"^"}};
  constexpr int unary = 10;
  const int levels = static_cast<int>(loosest_first.size());
  if (depth == 0 || below(6) == 0) {
    const std::string leaf = one_of({"a", "b", "1", "0.5"});
    return {leaf, leaf, levels};
  }
  const int level = below(levels);
  const std::string& op = loosest_first[level][below(loosest_first[level].size())];
  const auto at_least = [](const Formula& part, int needed) {
    return part.precedence >= needed ? part.code : "(" + part.code + ")";
  };
  const Formula right = random_formula(depth - 1);
  if (level == unary) {
    return {concat(op, " ", at_least(right, level)), concat("(", op, right.outline, ")"), level};
  }
  const Formula left = random_formula(depth - 1);
  const int rightwards = op == ".." || op == "^" ? 1 : 0;
  return {concat(at_least(left, level + rightwards), " ", op, " ",
                 at_least(right, level + 1 - rightwards)),
          concat("(", left.outline, " ", op, " ", right.outline, ")"), level};
}

// Fills in a template, in which N is a name, E an expression, B a block, L a block on one line,
// and ~ any spacing.
std::string expand(const std::string& pattern, int depth, bool one_line);

std::string random_block(int depth, bool one_line) {
  std::string block;
  for (int count = depth > 0 ? below(4) : 0; count > 0; --count) {
    const bool is_short = below(4) == 0;
    const std::string pattern =
        is_short
            ? one_of({"if (E) N() L\n", "if (E) N() L else L\n", "while (E) N() L\n", "?E,E\n"})
            : one_of({"N~=~E~", "N~..=~E~", "N(E)~", "local N,N~=~E~", "do~B~end~",
                      "if~E~then~B~else~B~end~", "for N=E,E~do~B~end~", "for N,N in~E~do~B~end~",
                      "repeat~B~until~E~", "local function N(N)~B~return~E~end~",
                      "function N:f(N)~B~end~"});
    if (!is_short || !one_line) block += expand(pattern, depth - 1, one_line);
  }
  return block;
}

std::string expand(const std::string& pattern, int depth, bool one_line) {
  std::string code;
  for (const char c : pattern) {
    if (c == 'N') {
      code += one_of({"a", "b", "c", "long", "self", "print", "_ENV"});
    } else if (c == 'E') {
      code += below(3) == 0 ? random_formula(2).code
                            : expand(one_of({"N", "N.a", "N[~[[s]]~]", "{N=N}"}), 0, one_line);
    } else if (c == 'B' || c == 'L') {
      code += random_block(depth, one_line || c == 'L');
    } else if (c == '~') {
      code += one_line ? " " : one_of({" ", "\n", " --c\n", " --[[\n]] "});
    } else {
      code += c;
    }
  }
  return code;
}

}  // namespace

TEST_CASE("operators group as their precedence says") {
  check_property([] {
    const Formula formula = random_formula(5);
    RC_ASSERT(outline("x=" + formula.code) == "x=" + formula.outline);
  });
}

TEST_CASE("minified code is valid and has no more tokens") {
  check_property([] {
    const std::string code = random_block(4, false);
    const Result<std::string> small = minify(Source::from_file("", code));
    RC_ASSERT(static_cast<bool>(parse(Source::from_file("", *small))));
    RC_ASSERT(count_tokens(*small) <=
              count_tokens(code) + std::count(code.begin(), code.end(), '?'));
  });
}

TEST_CASE("damaged code gives a tree, or an error on one of its lines") {
  check_property([] {
    std::string code = random_block(3, false);
    for (int cuts = 1 + below(3); cuts > 0; --cuts) {
      const std::string noise = below(2) == 0 ? std::string(1, static_cast<char>(below(256)))
                                              : one_of({"", " end ", "'", "[[", "\\", "::", "..."});
      code.replace(below(code.size() + 1), below(2) == 0 ? below(4) : code.size(), noise);
    }
    const char* promise = testing::broken_promise_of_recovery(Source::from_file("", code));
    if (promise != nullptr) RC_FAIL(concat("not true that ", promise, " in:\n", code));
    const Result<Tree> tree = parse(Source::from_file("", code));
    if (tree) {
      RC_ASSERT(tree->main->span.end == std::ssize(code));
    } else {
      RC_ASSERT(tree.error().place.line >= 1);
      RC_ASSERT(tree.error().place.line <= 1 + std::count(code.begin(), code.end(), '\n'));
    }
  });
}
