#include "studio/prompt/completion.h"

#include <algorithm>

#include "devtools/shared/value_text.h"

namespace cantrip::studio {
namespace {

// Returns a table's fields that have names, and then those that it inherits through __index.
std::vector<script::Field> named_fields(lua::Value object) {
  constexpr int most_ancestors = 16;
  std::vector<script::Field> fields;
  for (int depth = 0; object.is_table() && depth < most_ancestors; ++depth) {
    for (const script::Field& field : script::fields_of(object)) {
      if (field.key.is_string() && devtools::is_name(field.key.text())) fields.push_back(field);
    }
    object = script::raw_field(script::metatable_of(object), "__index");
  }
  return fields;
}

lua::Value field_of(lua::Value object, std::string_view name) {
  for (const script::Field& field : named_fields(object)) {
    if (field.key.text() == name) return field.value;
  }
  return {};
}

}  // namespace

std::vector<std::string> names_after(console::Console& console, console::Evaluation::Level level,
                                     std::string_view path) {
  const console::Inspector inspector(console);
  std::vector<script::Variable> locals = inspector.top_locals();
  for (const script::Variable& local : console::Evaluation::variables_at(console, level)) {
    locals.push_back(local);
  }

  lua::Value object = inspector.globals();
  lua::Value environment;  // a local _ENV, whose fields come before the globals
  for (const script::Variable& local : locals) {
    if (local.name == "_ENV") environment = local.get();
  }
  for (size_t begin = 0, end = 0; (end = path.find_first_of(".:", begin)) != path.npos;
       begin = end + 1) {
    const std::string_view name = path.substr(begin, end - begin);
    const bool is_in_environment = begin == 0 && !field_of(environment, name).is_nil();
    object = field_of(is_in_environment ? environment : object, name);
    for (const script::Variable& local : locals) {
      if (begin == 0 && local.name == name) object = local.get();
    }
  }

  std::vector<std::string> names;
  for (const script::Variable& local : locals) {
    if (path.empty() && local.name != "_ENV") names.push_back(local.name);
  }
  for (const script::Field& field : named_fields(object)) names.emplace_back(field.key.text());
  if (path.empty()) {
    for (const script::Field& field : named_fields(environment)) {
      names.emplace_back(field.key.text());
    }
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace cantrip::studio
