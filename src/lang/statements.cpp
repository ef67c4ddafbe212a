#include <utility>

#include "base/concat.h"
#include "lang/grammar.h"

namespace cantrip::lang {

using enum TokenKind;

bool Parser::sees_block_end() const {
  switch (reader_.next().kind) {
    case end_of_code:
    case kw_end:
    case kw_else:
    case kw_elseif:
    case kw_until:
      return true;
    case close_paren:
    case close_brace:
      // A closing bracket that starts a line more likely follows a missing `end` than is a stray.
      return reader_.at_line_start();
    default:
      return false;
  }
}

// Parses up to the end of a block. The body of a shorthand also ends with its row.
Block Parser::statements(std::optional<int> shorthand_row) {
  const LineEnd outer =
      std::exchange(line_end_, shorthand_row ? LineEnd::may_end : LineEnd::nothing);
  Block block;
  while (!sees_block_end() && !(shorthand_row && reader_.next().row > *shorthand_row)) {
    if (reader_.accept(semicolon)) continue;
    if (!block.empty() && block.back()->kind == Kind::return_statement) {
      reader_.fail(reader_.next().span(),
                   "nothing can follow 'return' in its block; is an 'end' missing?");
    }
    block.push_back(statement());
  }
  // The condition after `until` still sees the block's locals.
  if (shorthand_row || !reader_.sees(kw_until)) scopes_.release_final_labels(block);
  line_end_ = outer;
  return block;
}

Block Parser::scoped_block(std::optional<int> shorthand_row) {
  scopes_.open_block(false);
  Block block = statements(shorthand_row);
  scopes_.close_block(reader_.next().begin);
  return block;
}

Block Parser::loop_body(const std::vector<Local*>& variables, std::optional<int> shorthand_row) {
  scopes_.open_block(true);
  for (Local* variable : variables) scopes_.declare(*variable);
  Block block = statements(shorthand_row);
  scopes_.close_block(reader_.next().begin);
  return block;
}

const Statement* Parser::statement() {
  const Nesting nesting(*this);
  switch (reader_.next().kind) {
    case kw_if:
      return if_statement();
    case kw_while:
      return while_statement();
    case kw_repeat:
      return repeat_statement();
    case kw_do:
      return do_statement();
    case kw_for:
      return for_statement();
    case kw_function:
      return function_statement();
    case kw_local:
      return local_statement();
    case kw_return:
      return return_statement();
    case kw_break:
      return break_statement();
    case kw_goto:
      return goto_statement();
    case double_colon:
      return label_statement();
    case question:
      return call_statement(print_shorthand(LineEnd::may_end));
    case TokenKind::name:
    case open_paren:
      return expression_statement();
    default:
      return error_statement();
  }
}

// A stray value is parsed whole, so that the names and functions in it are still in the tree.
const Statement* Parser::error_statement() {
  reader_.fail_unexpected();
  auto* node = make<ErrorStatement>(reader_.next());
  if (sees_expression()) {
    node->expression = expression();
  } else {
    reader_.take();
  }
  return finish(node);
}

// After the condition of an `if` or a `while`, this returns the row of the body if the statement is
// a shorthand. That needs a condition that starts with a bracket, though it may go on after it, as
// in `if (a)<4 b()`. It also needs there to be no `then` or `do`.
std::optional<int> Parser::row_if_shorthand(const Token& condition_start) const {
  const Token& last = reader_.previous();
  const bool is_short =
      condition_start.kind == open_paren && !reader_.sees(kw_then) && !reader_.sees(kw_do);
  return is_short ? std::optional(last.row) : std::nullopt;
}

// Ends an `if` or a `while`. A shorthand takes no `end`, and leaves any for the block around it.
void Parser::close_statement(const Token& keyword, std::optional<int> shorthand_row,
                             bool is_empty) {
  if (!shorthand_row) {
    reader_.close_block(keyword, kw_end);
    return;
  }
  const bool ended_with_row = reader_.next().row > *shorthand_row;
  if (ended_with_row ? is_empty : reader_.sees(kw_end)) reader_.note_suspect_shorthand(keyword);
}

const Statement* Parser::if_statement() {
  const Token& keyword = reader_.take();
  auto* node = make<If>(keyword);
  std::optional<int> shorthand_row;
  const auto accept_branch = [&](TokenKind kind) {
    return (!shorthand_row || reader_.next().row == *shorthand_row) && reader_.accept(kind);
  };
  do {
    const Token& start = reader_.next();
    const Expression* condition = expression();
    const bool may_be_short = node->clauses.empty() || shorthand_row;
    if (const std::optional<int> row = may_be_short ? row_if_shorthand(start) : std::nullopt) {
      shorthand_row = row;
    } else if (!reader_.accept(kw_do)) {
      reader_.expect_after_condition(kw_then);
    }
    node->clauses.push_back({condition, scoped_block(shorthand_row)});
  } while (accept_branch(kw_elseif));
  if (accept_branch(kw_else)) node->clauses.push_back({nullptr, scoped_block(shorthand_row)});
  close_statement(keyword, shorthand_row, node->clauses.back().body.empty());
  return finish(node);
}

const Statement* Parser::while_statement() {
  const Token& keyword = reader_.take();
  auto* node = make<While>(keyword);
  const Token& start = reader_.next();
  node->condition = expression();
  const std::optional<int> shorthand_row = row_if_shorthand(start);
  if (reader_.sees(kw_then)) {
    reader_.tolerate(reader_.take().span(), "expected 'do' before 'then'");
  } else if (!shorthand_row) {
    reader_.expect_after_condition(kw_do);
  }
  node->body = loop_body({}, shorthand_row);
  close_statement(keyword, shorthand_row, node->body.empty());
  return finish(node);
}

const Statement* Parser::repeat_statement() {
  const Token& keyword = reader_.take();
  auto* node = make<Repeat>(keyword);
  scopes_.open_block(true);
  node->body = statements(std::nullopt);
  node->condition = reader_.close_block(keyword, kw_until) ? expression() : missing_expression();
  scopes_.close_block(reader_.end_of_node());
  return finish(node);
}

const Statement* Parser::do_statement() {
  const Token& keyword = reader_.take();
  auto* node = make<Do>(keyword);
  node->body = scoped_block();
  reader_.close_block(keyword, kw_end);
  return finish(node);
}

const Statement* Parser::for_statement() {
  const Token& keyword = reader_.take();
  std::vector<Local*> variables{new_local()};
  const auto body = [&] {
    reader_.expect_after_condition(kw_do);
    Block block = loop_body(variables, std::nullopt);
    reader_.close_block(keyword, kw_end);
    return block;
  };

  if (reader_.accept(assign)) {
    auto* node = make<NumericFor>(keyword);
    node->counter = variables.front();
    node->start = expression();
    node->limit = reader_.expect(comma) ? expression() : missing_expression();
    if (reader_.accept(comma)) node->step = expression();
    node->body = body();
    return finish(node);
  }
  auto* node = make<GenericFor>(keyword);
  while (reader_.accept(comma)) variables.push_back(new_local());
  node->locals.assign(variables.begin(), variables.end());
  if (reader_.accept(kw_in)) {
    node->values = expression_list();
  } else {
    reader_.fail_expecting(variables.size() == 1 ? "'=' or 'in'" : "'in'");
  }
  node->body = body();
  return finish(node);
}

const Statement* Parser::function_statement() {
  const Token& keyword = reader_.take();
  auto* node = make<Assignment>(keyword);
  const Token first = reader_.expect_name();
  std::string path(reader_.text(first));
  const Expression* target = path.empty() ? missing_expression() : name(first, path);
  bool is_method = false;
  while (!is_method && (reader_.sees(dot) || reader_.sees(colon))) {
    is_method = reader_.sees(colon);
    path += reader_.text(reader_.next());
    target = field(target);
    path += target->as<Index>()->key->as<String>()->value;
  }
  mark_assigned(target);
  Function* value = function(keyword, is_method);
  value->name = std::move(path);
  node->targets = {target};
  node->values = {value};
  return finish(node);
}

const Statement* Parser::local_statement() {
  const Token& keyword = reader_.take();
  if (reader_.sees(kw_function)) {
    const Token& function_keyword = reader_.take();
    auto* node = make<LocalFunction>(keyword);
    Local* local = new_local();
    scopes_.declare(*local);
    Function* value = function(function_keyword, false);
    value->name = local->name;
    node->local = local;
    node->function = value;
    return finish(node);
  }
  auto* node = make<Declaration>(keyword);
  std::vector<Local*> locals{new_local()};
  while (reader_.accept(comma)) locals.push_back(new_local());
  if (reader_.accept(assign)) {
    node->values = expression_list();
    if (node->values.size() == 1) name_function(node->values.front(), locals.front()->name);
  } else if (reader_.sees(compound_assign) && !locals.back()->name.empty()) {
    node->values = {old_compound_value(reader_.previous())};
  }
  for (Local* local : locals) scopes_.declare(*local);
  node->locals.assign(locals.begin(), locals.end());
  return finish(node);
}

// Until 0.2.5f, `+=` was rewritten as text, so `local x+=1` became `local x=x+1`.
const Expression* Parser::old_compound_value(const Token& variable) {
  const Name* outer = name(variable, reader_.text(variable));
  auto* node = start_chained<Binary>(outer);
  const Token& mark = reader_.take();
  reader_.tolerate(mark.span(), concat("today's PICO-8 rejects '", reader_.text(mark),
                                       "' after 'local'; write the name again after a plain '='"));
  node->op = compound_operator(mark);
  node->left = outer;
  node->right = expression();
  return finish(node);
}

const Statement* Parser::return_statement() {
  auto* node = make<Return>(reader_.take());
  if (!sees_block_end() && !reader_.sees(semicolon) && !shorthand_ends_here()) {
    node->values = expression_list();
  }
  return finish(node);
}

const Statement* Parser::break_statement() {
  auto* node = make<Break>(reader_.take());
  if (!scopes_.in_loop()) reader_.fail(node->span, "this 'break' is not inside a loop");
  return node;
}

const Statement* Parser::goto_statement() {
  auto* node = make<Goto>(reader_.take());
  node->name = reader_.text(reader_.expect_name());
  scopes_.add_goto(*node);
  return finish(node);
}

const Statement* Parser::label_statement() {
  auto* node = make<Label>(reader_.take());
  node->name = reader_.text(reader_.expect_name());
  reader_.expect(double_colon);
  scopes_.add_label(*node);
  return finish(node);
}

const Statement* Parser::call_statement(const Call* call) {
  auto* node = make<CallStatement>(reader_.previous());
  node->span = call->span;
  node->call = call;
  return node;
}

const Statement* Parser::expression_statement() {
  const Token& first = reader_.next();
  const Expression* start = suffixed();
  if (reader_.sees(assign) || reader_.sees(comma)) return assignment(first, start);
  if (reader_.sees(compound_assign)) {
    mark_assigned(start);
    auto* node = start_chained<CompoundAssignment>(start);
    node->op = compound_operator(reader_.take());
    node->target = start;
    node->value = expression();
    return finish(node);
  }
  if (const Call* called = start->as<Call>()) return call_statement(called);
  reader_.fail_incomplete_statement(first);
  auto* node = make<ErrorStatement>(first);
  node->expression = start;
  return finish(node);
}

const Statement* Parser::assignment(const Token& first, const Expression* target) {
  auto* node = make<Assignment>(first);
  node->targets = {target};
  while (reader_.accept(comma)) node->targets.push_back(suffixed());
  for (const Expression* each : node->targets) mark_assigned(each);
  if (reader_.expect(assign)) node->values = expression_list();
  if (node->values.size() == 1 && node->values.front() == latest_function_) {
    name_function(node->values.front(), dotted_name(*target));
  }
  return finish(node);
}

void Parser::name_function(const Expression* value, std::string_view name) {
  if (value == latest_function_) latest_function_->name = name;
}

}  // namespace cantrip::lang
