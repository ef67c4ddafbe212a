#include "lang/parser.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/concat.h"
#include "lang/grammar.h"

namespace cantrip::lang {
namespace {

// Parses the code as it is split today. If that has errors, the ways of older versions are tried,
// and the first one that works is taken. If none does, the result is that of today's way.
ParseResult parse_in_best_dialect(const Source& source, uint8_t revision) {
  static constexpr auto older_ways = std::to_array<LexOptions>({
      {.nested_brackets = true},
      {.exponents = true},
      {.nested_brackets = true, .exponents = true},
      {.unclosed_comment = true},
  });
  const auto attempt = [&](LexOptions options) {
    return Parser(source, lex(source.text, options), revision).program();
  };
  ParseResult usual = attempt({});
  const bool usual_works = usual.tree.errors.empty();
  if (usual_works && usual.tree.tolerated.empty()) return usual;
  for (const LexOptions& options : older_ways) {
    ParseResult other = attempt(options);
    const bool is_no_worse =
        !usual_works || other.tree.tolerated.size() <= usual.tree.tolerated.size();
    if (other.tree.errors.empty() && is_no_worse) return other;
    if (usual_works) break;
  }
  return usual;
}

// Lists the errors of repaired code: the first one of the code as it was written, those that the
// repairs have hidden, and those that remain.
std::vector<SyntaxError> merge_errors(const SyntaxError& first, const std::vector<Repair>& repairs,
                                      const std::vector<SyntaxError>& remaining) {
  std::vector<SyntaxError> errors;
  std::set<int> lines;
  const auto add = [&](const SyntaxError& error) {
    if (lines.insert(error.span.line).second) errors.push_back(error);
  };
  add(first);
  for (const Repair& repair : repairs) add(repair.error);
  std::for_each(remaining.begin(), remaining.end(), add);
  return errors;
}

}  // namespace

Error to_error(const Source& source, const SyntaxError& error) {
  return source.error_at(error.span.begin, error.message);
}

Result<Tree> parse(const Source& source) {
  Result<Tree> tree = parse_to_play(source);
  if (tree && !tree->tolerated.empty()) return to_error(source, tree->tolerated.front());
  return tree;
}

Result<Tree> parse_to_play(const Source& source, uint8_t revision) {
  Tree tree = parse_in_best_dialect(source, revision).tree;
  if (!tree.errors.empty()) return to_error(source, tree.errors.front());
  return tree;
}

// One repair can uncover the need for another, so there are a few rounds. Indentation can mislead,
// so a round is kept only if it leaves no more errors than there were.
Tree parse_with_recovery(const Source& source) {
  constexpr int max_rounds = 3;
  ParseResult best = parse_in_best_dialect(source, language_revision);
  if (best.repairs.empty()) return std::move(best.tree);

  const Tokens written = lex(source.text);
  std::vector<Repair> repairs;
  for (int round = 0; round < max_rounds && !best.repairs.empty(); ++round) {
    repairs.insert(repairs.end(), best.repairs.begin(), best.repairs.end());
    Tokens tokens = written;
    apply_repairs(tokens.list, repairs);
    ParseResult next = Parser(source, std::move(tokens), language_revision).program();
    next.tree.errors = merge_errors(best.tree.errors.front(), repairs, next.tree.errors);
    if (next.tree.errors.size() > best.tree.errors.size()) break;
    best = std::move(next);
  }
  best.tree.tokens = written.list;
  return std::move(best.tree);
}

ParseResult Parser::program() {
  auto* main = make<Function>(reader_.next());
  main->is_vararg = true;
  scopes_.open_function(*main);
  main->body = statements(std::nullopt);
  // Only a stray `end`, `else` or the like can stop the statements before the end of the code.
  while (!reader_.sees(TokenKind::end_of_code)) {
    reader_.fail_unexpected();
    main->body.push_back(make<ErrorStatement>(reader_.take()));
    const Block rest = statements(std::nullopt);
    main->body.insert(main->body.end(), rest.begin(), rest.end());
  }
  scopes_.close_function(reader_.next().end);

  main->span = {0, reader_.next().end, 1};
  main->last_line = reader_.previous().line;
  tree_.main = main;
  tree_.assigned_free_names.assign(assigned_free_names_.begin(), assigned_free_names_.end());
  std::sort(tree_.assigned_free_names.begin(), tree_.assigned_free_names.end());
  std::vector<Repair> repairs = reader_.finish(tree_);
  return {std::move(tree_), std::move(repairs)};
}

Parser::Nesting::Nesting(Parser& parser) : parser_(parser), outer_height_(parser.height_) {
  parser.height_ = ++parser.depth_;
  if (parser.depth_ > max_nesting) {
    parser.reader_.fail_fatally(
        parser.reader_.next().span(),
        concat("the code is nested more than ", max_nesting, " levels deep"));
  }
}

Parser::Nesting::~Nesting() {
  --parser_.depth_;
  parser_.height_ = std::max(parser_.height_, outer_height_);
}

void Parser::grow() {
  if (++height_ > max_height) {
    reader_.fail_fatally(reader_.previous().span(),
                         concat("this expression chains more than ", max_height, " operations"));
  }
}

Local* Parser::make_local(std::string_view name, Span span) {
  return tree_.locals.emplace_back(std::make_unique<Local>(Local{std::string(name), span})).get();
}

Local* Parser::new_local() {
  const Token token = reader_.expect_name();
  return make_local(reader_.text(token), token.span());
}

void Parser::mark_assigned(const Expression* target) {
  if (const Name* variable = target->as<Name>()) {
    if (variable->local != nullptr) {
      scopes_.mark_assigned(*variable->local);
    } else {
      assigned_free_names_.insert(variable->name);
    }
  } else if (target->kind != Kind::index && target->kind != Kind::error_expression) {
    reader_.fail(target->span, "only a variable or a field can be assigned to");
  }
}

}  // namespace cantrip::lang
