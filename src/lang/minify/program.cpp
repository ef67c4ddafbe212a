#include "lang/minify/program.h"

#include <algorithm>

#include "base/ascii.h"

namespace cantrip::lang::minifier {
namespace {

bool is_dotted_path(const Term& term) {
  if (!term.is(Form::index)) return term.is(Form::name);
  return term.parts[1]->is(Form::key) && is_dotted_path(*term.parts[0]);
}

}  // namespace

bool Term::is_loop() const {
  return is(Form::while_loop) || is(Form::repeat_loop) || is(Form::numeric_for) ||
         is(Form::generic_for);
}

Variable* Program::find_global(std::string_view name) {
  for (Variable& variable : variables) {
    if (variable.kind == Variable::Kind::global && variable.name == name) return &variable;
  }
  return nullptr;
}

bool is_same(const Term& a, const Term& b) {
  return a.form == b.form && !a.is(Form::function) && a.variable == b.variable && a.op == b.op &&
         a.unary_op == b.unary_op && a.number == b.number && a.text == b.text &&
         a.truth == b.truth && a.spreads() == b.spreads() && a.is_method == b.is_method &&
         std::equal(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end(),
                    [](const Term* x, const Term* y) { return is_same(*x, *y); });
}

int height(const Term& term) {
  int below = 0;
  for (const Term* part : term.parts) below = std::max(below, height(*part));
  return below + 1;
}

int count_locals(const Term& function) {
  constexpr int loop_state = 4;
  int count = 0;
  contains_directly(function, [&count](const Term& term) {
    const bool is_for = term.is(Form::numeric_for) || term.is(Form::generic_for);
    if (is_for || term.is(Form::declaration) || term.is(Form::function)) {
      count += static_cast<int>(term.targets().size()) + (is_for ? loop_state : 0);
    }
    return false;
  });
  return count;
}

bool defines_function(const Term& statement) {
  return (statement.is(Form::assignment) || statement.is(Form::declaration)) &&
         statement.targets().size() == 1 && statement.values().size() == 1 &&
         statement.values()[0]->is(Form::function) && is_dotted_path(*statement.targets()[0]);
}

bool has_statement(const Terms& statements, Form form) {
  return std::any_of(statements.begin(), statements.end(),
                     [form](const Term* statement) { return statement->is(form); });
}

bool is_identifier(std::string_view text) {
  static const std::vector<std::string> reserved = keywords();
  return !text.empty() && !is_digit(text[0]) &&
         std::all_of(text.begin(), text.end(), is_name_character) &&
         !std::binary_search(reserved.begin(), reserved.end(), text);
}

bool is_callback(std::string_view name) {
  return std::count(api::callback_names.begin(), api::callback_names.end(), name) > 0;
}

bool is_known_to_console(std::string_view name) {
  const bool is_glyph = name.size() == 1 && static_cast<uint8_t>(name[0]) >= 128;
  return is_glyph || is_callback(name) || name == "_ENV" || name == api::pause_menu_table_name ||
         api::find_api(name) != nullptr;
}

}  // namespace cantrip::lang::minifier
