#include "lang/parser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "lang/grammar.h"

namespace cantrip {

Result<syntax::Tree> parse(const Source& source) {
  Result<syntax::Tree> tree = parse_to_play(source);
  if (tree && !tree->tolerated.empty()) return tree->tolerated.front();
  return tree;
}

Result<syntax::Tree> parse_to_play(const Source& source, uint8_t revision) {
  static constexpr auto other_ways = std::to_array<syntax::LexOptions>({
      {.nested_brackets = true},
      {.exponents = true},
      {.nested_brackets = true, .exponents = true},
      {.unclosed_comment = true},
  });
  Result<syntax::Tree> usual = syntax::Grammar(source, {}, revision).program();
  if (usual && usual->tolerated.empty()) return usual;
  for (const syntax::LexOptions& options : other_ways) {
    Result<syntax::Tree> other = syntax::Grammar(source, options, revision).program();
    if (other && (!usual || other->tolerated.size() <= usual->tolerated.size())) return other;
    if (usual) break;
  }
  return usual;
}

namespace syntax {

Result<Tree> Grammar::program() {
  auto* main = make<Function>(reader_.next());
  main->is_vararg = true;
  scopes_.open_function(*main);
  main->body = statements(std::nullopt);
  if (!reader_.sees(TokenKind::end_of_code)) reader_.fail_unexpected();
  scopes_.close_function();
  if (const std::optional<Error>& error = reader_.error()) return *error;

  main->span = {0, reader_.next().end, 1};
  main->last_line = reader_.previous().line;
  tree_.main = main;
  tree_.tolerated = reader_.tolerated();
  tree_.assigned_free_names.assign(assigned_free_names_.begin(), assigned_free_names_.end());
  std::sort(tree_.assigned_free_names.begin(), tree_.assigned_free_names.end());
  return std::move(tree_);
}

Grammar::Nesting::Nesting(Grammar& grammar) : grammar_(grammar), outer_height_(grammar.height_) {
  grammar.height_ = ++grammar.depth_;
  if (grammar.depth_ > max_nesting) {
    grammar.reader_.fail(grammar.reader_.next().begin,
                         concat("the code is nested more than ", max_nesting, " levels deep"));
  }
}

Grammar::Nesting::~Nesting() {
  --grammar_.depth_;
  grammar_.height_ = std::max(grammar_.height_, outer_height_);
}

void Grammar::grow() {
  if (++height_ > max_height) {
    reader_.fail(reader_.previous().begin,
                 concat("this expression chains more than ", max_height, " operations"));
  }
}

Local* Grammar::make_local(std::string_view name, Span span) {
  return tree_.locals.emplace_back(std::make_unique<Local>(Local{std::string(name), span})).get();
}

Local* Grammar::new_local() {
  const Token& token = reader_.expect(TokenKind::name);
  return make_local(reader_.text(token), {token.begin, token.end, token.line});
}

void Grammar::mark_assigned(const Expression* target) {
  if (const Name* variable = target->as<Name>()) {
    if (variable->local != nullptr) {
      scopes_.mark_assigned(*variable->local);
    } else {
      assigned_free_names_.insert(variable->name);
    }
  } else if (target->kind != Kind::index) {
    reader_.fail(target->span.begin, "only a variable or a field can be assigned to");
  }
}

void Grammar::keep_line_end() {
  const int offset = reader_.next().begin;
  if (tree_.short_form_ends.empty() || tree_.short_form_ends.back() != offset) {
    tree_.short_form_ends.push_back(offset);
  }
}

}  // namespace syntax
}  // namespace cantrip
