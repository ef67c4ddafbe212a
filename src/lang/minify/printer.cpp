// Writes a program out as tokens, with only the brackets that it needs. It keeps to the forms that
// PICO-8 is known to accept: a shorthand holds only simple statements, and always ends its line.

#include "lang/minify/printer.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "base/ascii.h"
#include "lang/minify/literals.h"

namespace cantrip::lang::minifier {
namespace {

struct OperatorSpelling {
  std::string_view text;
  int precedence;
};
// These are in the order of BinaryOperator and of UnaryOperator.
// clang-format off
constexpr auto binary_spellings = std::to_array<OperatorSpelling>({
    {"+", 9}, {"-", 9}, {"*", 10}, {"/", 10}, {"\\", 10}, {"%", 10}, {"^", 12},
    {"&", 6}, {"|", 4}, {"^^", 5}, {"<<", 7}, {">>", 7}, {">>>", 7}, {"<<>", 7}, {">><", 7},
    {"..", 8}, {"==", 3}, {"~=", 3}, {"<", 3}, {"<=", 3}, {">", 3}, {">=", 3},
    {"and", 2}, {"or", 1}});
// clang-format on
constexpr auto unary_spellings =
    std::to_array<std::string_view>({"-", "~", "@", "%", "$", "#", "not"});
constexpr int precedence_of_unary = 11;

const OperatorSpelling& spelling_of(BinaryOperator op) {
  return binary_spellings[static_cast<size_t>(op)];
}

bool is_prefix(const Term& term) {
  return term.is(Form::name) || term.is(Form::index) || term.is(Form::call);
}
bool needs_cutting(const Term& term) {
  return (term.is(Form::call) || term.is(Form::vararg)) && term.results == Results::first;
}

bool starts_with_bracket(const Term& statement) {
  const Term* first = &statement;
  if (statement.is(Form::assignment)) first = statement.targets()[0];
  if (statement.is(Form::compound_assignment)) first = statement.parts[0];
  if (!is_prefix(*first)) return false;
  while (first->is(Form::index) || first->is(Form::call)) first = first->parts[0];
  return !first->is(Form::name);
}

// Whether the term is sure to be printed without a block or a line break.
bool fits_in_shorthand(const Term& term) {
  return !contains(term, [](const Term& part) {
    return part.is(Form::block) || part.is(Form::label) ||
           part.spelling.find_first_of("\r\n") != std::string_view::npos;
  });
}

class Printer {
 public:
  Printer(const Program& program, const Layout& layout)
      : layout_(layout), last_use_(program.variables.size()), is_self_(program.variables.size()) {
    listing_.rivals.resize(program.variables.size());
  }

  Listing run(const Term& main) {
    block(*main.parts[1]);
    if (!listing_.pieces.empty() && listing_.pieces.back().text == "\n") listing_.pieces.pop_back();
    return std::move(listing_);
  }

 private:
  struct InScope {
    const Variable* local;
    size_t since;  // on `clock_`
  };

  void put(std::string_view text, Piece::Kind kind = Piece::Kind::other) {
    listing_.pieces.push_back({std::string(text), nullptr, kind});
  }
  void put(const Variable& variable, Piece::Kind kind = Piece::Kind::other) {
    if (is_self_[variable.number]) return put("self");
    listing_.pieces.push_back({"", &variable, kind});
  }
  void end_line() {
    if (listing_.pieces.back().text != "\n") put("\n");
  }

  void make_rivals(const Variable& a, const Variable& b) {
    listing_.rivals[a.number].push_back(&b);
    listing_.rivals[b.number].push_back(&a);
  }
  void declare(const Terms& names) {
    for (const Term* name : names) {
      in_scope_.push_back({name->variable, ++clock_});
      last_use_[name->variable->number] = clock_;
    }
  }
  // Each local that has come into scope since the variable's last use could hide it.
  void use(const Variable& variable) {
    const size_t last = std::exchange(last_use_[variable.number], clock_);
    for (auto each = in_scope_.rbegin(); each != in_scope_.rend() && each->since > last; ++each) {
      make_rivals(variable, *each->local);
    }
    put(variable);
  }
  void label(const Variable& variable) {
    if (std::find(labels_.begin(), labels_.end(), &variable) == labels_.end()) {
      for (const Variable* other : labels_) make_rivals(variable, *other);
      labels_.push_back(&variable);
    }
    put(variable);
  }

  void bracketed(const Term& term, bool has_brackets = true) {
    if (has_brackets) put("(");
    expression(term);
    if (has_brackets) put(")");
  }
  void prefix(const Term& term) { bracketed(term, !is_prefix(term)); }

  // In an open list, a last call or `...` would give all its values.
  void list(std::span<Term* const> terms, bool is_open) {
    for (const Term* term : terms) {
      if (term != terms.front()) put(",");
      bracketed(*term, is_open && term == terms.back() && needs_cutting(*term));
    }
  }
  void names(std::span<Term* const> terms) {
    for (const Term* name : terms) {
      if (name != terms.front()) put(",");
      put(*name->variable);
    }
  }

  void numeral(const Term& term, bool may_have_sign) {
    // A sign could cost a cycle that the source did not spend.
    const bool has_sign = may_have_sign && term.spelling.empty();
    const std::string text =
        has_sign ? shortest_numeral(term.number) : unsigned_numeral(term.number);
    if (text[0] == '-') put("-");
    put(std::string_view(text).substr(text[0] == '-' ? 1 : 0), Piece::Kind::numeral);
  }

  void keyed_string(const Term& term) {
    put("\"");
    for (const Term* part : term.parts) {
      if (part->is(Form::key)) {
        put(*part->variable, Piece::Kind::inside_string);
      } else if (!part->text.empty()) {
        // A digit may begin the next part, so a zero byte is written in full.
        const bool ends_in_zero = part->text.back() == '\0';
        put(escaped(part->text, '"') + (ends_in_zero ? "00" : ""), Piece::Kind::inside_string);
      }
    }
    put("\"", Piece::Kind::inside_string);
  }

  // Writes `.b` or `[b]`, or in a table constructor `b` or `[b]`.
  void key(const Term& term, std::string_view mark) {
    if (!term.is(Form::key) && !(term.is(Form::string) && is_identifier(term.text))) {
      put("[");
      expression(term);
      return put("]");
    }
    if (!mark.empty()) put(mark);
    term.is(Form::key) ? put(*term.variable) : put(term.text);
  }

  void binary(const Term& term) {
    const auto [text, precedence] = spelling_of(term.op);
    const bool is_power = term.is(BinaryOperator::power);
    const bool groups_rightwards = is_power || term.is(BinaryOperator::concat);
    const auto binds_less = [](const Term& side, int least) {
      return side.is(Form::binary) && spelling_of(side.op).precedence < least;
    };
    const Term& left = *term.parts[0];
    if (is_power && left.is(Form::number)) {
      numeral(left, false);
    } else {
      bracketed(left, binds_less(left, precedence + (groups_rightwards ? 1 : 0)) ||
                          (is_power && left.is(Form::unary)));
    }
    put(text);
    bracketed(*term.parts[1], binds_less(*term.parts[1], precedence + (groups_rightwards ? 0 : 1)));
  }

  void call(const Term& term) {
    const Term& callee = *term.parts[0];
    prefix(term.is_method ? *callee.parts[0] : callee);
    if (term.is_method) key(*callee.parts[1], ":");
    const std::span<Term* const> arguments = std::span(term.parts).subspan(1);
    const Form first = arguments.size() == 1 ? arguments[0]->form : Form::nil;
    if (first == Form::string || first == Form::keyed_string || first == Form::table) {
      return expression(*arguments[0]);
    }
    put("(");
    list(arguments, true);
    put(")");
  }

  // Writes a function from its bracket on.
  void function(const Term& term, bool is_method) {
    const Terms& parameters = term.targets();
    const auto shown = std::span(parameters).subspan(is_method ? 1 : 0);
    put("(");
    names(shown);
    if (term.is_vararg && !shown.empty()) put(",");
    if (term.is_vararg) put("...");
    put(")");
    std::vector<const Variable*> outer_labels = std::exchange(labels_, {});
    block(*term.parts[1], parameters);
    labels_ = std::move(outer_labels);
    put("end");
  }

  void expression(const Term& term) {
    switch (term.form) {
      case Form::name:
        return use(*term.variable);
      case Form::number:
        return numeral(term, true);
      case Form::string:
        return put(string_literal(term.text, term.spelling));
      case Form::keyed_string:
        return keyed_string(term);
      case Form::boolean:
        return put(term.truth ? "true" : "false");
      case Form::vararg:
        return put("...");
      case Form::binary:
        return binary(term);
      case Form::call:
        return call(term);
      case Form::function:
        put("function");
        return function(term, false);
      case Form::table:
        put("{");
        list(term.parts, true);
        return put("}");
      case Form::pair:
        key(*term.parts[0], "");
        put("=");
        return expression(*term.parts[1]);
      case Form::index:
        prefix(*term.parts[0]);
        return key(*term.parts[1], ".");
      case Form::unary:
        put(unary_spellings[static_cast<size_t>(term.unary_op)]);
        return bracketed(*term.parts[0],
                         term.parts[0]->is(Form::binary) &&
                             spelling_of(term.parts[0]->op).precedence < precedence_of_unary);
      default:
        return put("nil");
    }
  }

  // A colon saves the token of the first parameter, which must then be called `self`.
  bool can_be_method(const Term& function) const {
    constexpr int most_uses_worth_a_token = 2;
    if (function.targets().empty()) return false;
    const Variable& first = *function.targets()[0]->variable;
    const bool is_worthwhile = first.uses.reads <= most_uses_worth_a_token ||
                               (function.is_method && !layout_.renames_self);
    return is_worthwhile && !first.keeps_name && !contains(function, [this](const Term& term) {
             return term.is(Form::name) &&
                    (is_self_[term.variable->number] ||
                     (term.variable->name == "self" &&
                      (!term.variable->is_local() || term.variable->keeps_name)));
           });
  }

  void function_statement(const Term& statement) {
    const Term& target = *statement.targets()[0];
    const Term& value = *statement.values()[0];
    const bool is_method = target.is(Form::index) && can_be_method(value);
    if (statement.is(Form::declaration)) {
      put("local");
      declare(statement.targets());
    }
    put("function");
    expression(is_method ? *target.parts[0] : target);
    if (is_method) {
      key(*target.parts[1], ":");
      is_self_[value.targets()[0]->variable->number] = true;
    }
    function(value, is_method);
  }

  // `local function f` would hide any other `f` from the function, and this local cannot be
  // renamed.
  static bool hides_own_name(const Term& statement) {
    const Variable* local = statement.targets()[0]->variable;
    return statement.is(Form::declaration) && local->keeps_name && local->uses.recursions == 0 &&
           contains(*statement.parts[1], [local](const Term& term) {
             return term.is(Form::name) &&
                    (local->is_environment() || term.variable->name == local->name);
           });
  }

  void assignment(const Term& statement) {
    if (defines_function(statement) && !hides_own_name(statement)) {
      return function_statement(statement);
    }
    const bool is_declaration = statement.is(Form::declaration);
    if (is_declaration) put("local");
    is_declaration ? names(statement.targets()) : list(statement.targets(), false);

    // Targets that are left without a value get nil anyway.
    std::span<Term* const> values = statement.values();
    while (values.size() > (is_declaration ? 0 : 1) && values.back()->is(Form::nil) &&
           (values.size() == 1 || !needs_cutting(*values[values.size() - 2]))) {
      values = values.first(values.size() - 1);
    }
    if (!values.empty()) put("=");
    list(values, values.size() < statement.targets().size());
    if (is_declaration) declare(statement.targets());
  }

  bool is_print_shorthand(const Term& statement) const {
    return statement.is(Form::call) && statement.is_shorthand && statement.parts.size() > 1 &&
           !layout_.spells_print && fits_in_shorthand(statement);
  }

  bool can_be_short(const Term& chain) const {
    if (chain.parts.size() > 3 || !fits_in_shorthand(*chain.parts[0])) return false;
    if (chain.parts.back()->parts.empty()) return false;
    size_t count = 0;
    for (const Term* body : std::span(chain.parts).subspan(1)) {
      if (body->parts.empty() || starts_with_bracket(*body->parts[0])) return false;
      for (const Term* each : body->parts) {
        const bool is_last = each == chain.parts.back()->parts.back();
        if (!fits_in_shorthand(*each) || (is_print_shorthand(*each) && !is_last)) return false;
        ++count;
      }
    }
    return count <= layout_.longest_short_if;
  }

  void if_chain(const Term& chain) {
    const Terms& parts = chain.parts;
    const bool is_short = can_be_short(chain);
    for (size_t n = 0; n + 1 < parts.size(); n += 2) {
      put(n == 0 ? "if" : "elseif");
      bracketed(*parts[n], is_short);
      if (!is_short) put("then");
      block(*parts[n + 1]);
    }
    if (parts.size() % 2 == 1) {
      put("else");
      block(*parts.back());
    }
    is_short ? end_line() : put("end");
  }

  void do_block(const Term& body, const Terms& locals = {}) {
    put("do");
    block(body, locals);
    put("end");
  }

  void loop(const Term& term) {
    if (term.is(Form::repeat_loop)) {
      const size_t outer_locals = in_scope_.size();
      put("repeat");
      statements(*term.parts[0]);
      put("until");
      expression(*term.parts[1]);
      in_scope_.resize(outer_locals);
    } else if (term.is(Form::while_loop)) {
      put("while");
      expression(*term.parts[0]);
      do_block(*term.parts[1]);
    } else {
      put("for");
      names(term.targets());
      put(term.is(Form::generic_for) ? "in" : "=");
      list(term.values(), term.is(Form::generic_for));
      do_block(*term.parts[2], term.targets());
    }
  }

  void statement(const Term& term) {
    switch (term.form) {
      case Form::declaration:
      case Form::assignment:
        return assignment(term);
      case Form::compound_assignment:
        expression(*term.parts[0]);
        put(std::string(spelling_of(term.op).text) + '=');
        return expression(*term.parts[1]);
      case Form::call:
        if (!is_print_shorthand(term)) return call(term);
        put("?");
        list(std::span(term.parts).subspan(1), true);
        return end_line();
      case Form::block:
        return do_block(term);
      case Form::if_chain:
        return if_chain(term);
      case Form::return_statement:
        put("return");
        return list(term.parts, true);
      case Form::break_statement:
        return put("break");
      case Form::goto_statement:
        put("goto");
        return label(*term.variable);
      case Form::label:
        put("::");
        label(*term.variable);
        return put("::");
      default:
        return loop(term);
    }
  }

  void statements(const Term& body) {
    for (const Term* each : body.parts) {
      // The bracket would otherwise call the end of the statement before.
      if (each != body.parts.front() && starts_with_bracket(*each)) put(";");
      statement(*each);
    }
  }

  void block(const Term& body, const Terms& locals = {}) {
    const size_t outer_locals = in_scope_.size();
    declare(locals);
    statements(body);
    in_scope_.resize(outer_locals);
  }

  const Layout& layout_;
  Listing listing_;
  std::vector<InScope> in_scope_;
  size_t clock_ = 0;                     // counts declarations
  std::vector<size_t> last_use_;         // by Variable::number, on `clock_`
  std::vector<bool> is_self_;            // by Variable::number
  std::vector<const Variable*> labels_;  // of the current function
};

// Whether two tokens would be read differently with nothing between them.
bool would_merge(Piece::Kind left_kind, std::string_view left, std::string_view right) {
  const char next = right.front();
  if (left_kind == Piece::Kind::numeral) {
    const bool makes_prefix =
        left.back() == '0' && (to_lower(next) == 'x' || to_lower(next) == 'b');
    return makes_prefix || next == '.' || is_digit(next);
  }
  if (is_name_character(left.back())) return is_name_character(next);
  return left.back() == next && (next == '-' || next == '.' || next == '[');
}

}  // namespace

Listing print(const Program& program, const Layout& layout) {
  return Printer(program, layout).run(*program.main);
}

std::string join_pieces(const Listing& listing, const std::vector<std::string>& names) {
  std::string code;
  std::string_view previous;
  Piece::Kind previous_kind{};
  for (const auto& [text, variable, kind] : listing.pieces) {
    const std::string_view next = variable != nullptr ? names[variable->number] : text;
    if (!code.empty() && kind != Piece::Kind::inside_string &&
        would_merge(previous_kind, previous, next)) {
      code += ' ';
    }
    code += next;
    previous = next;
    previous_kind = kind;
  }
  return code;
}

}  // namespace cantrip::lang::minifier
