#include "devtools/shared/value_text.h"

#include <algorithm>

#include "base/concat.h"
#include "base/font.h"
#include "base/text.h"
#include "lang/lexer.h"
#include "script/convert.h"
#include "script/inspect.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

constexpr size_t most_fields = 64;
constexpr size_t longest_string = 500;
constexpr size_t longest_key = 40;
constexpr std::string_view cut = "..";

struct ShownField {
  std::string key;  // with its `=`; empty in the sequence
  lua::Value value;
};

std::string literal(std::string_view text, size_t longest) {
  std::string shown = "\"";
  for (const char c : text.substr(0, longest)) {
    const auto code = static_cast<uint8_t>(c);
    if (c == '"' || c == '\\') shown += '\\';
    shown += c == '\n' ? "\\n" : code < first_glyph ? "\\x" + to_hex(code, 2) : std::string(1, c);
  }
  return concat(shown, text.size() > longest ? cut : "", '"');
}

std::string scalar(lua::Value value, size_t longest) {
  if (value.is_string()) return literal(value.text(), longest);
  if (value.is_table()) {
    return concat('{', script::fields_of(value, 1).empty() ? "" : cut, '}');
  }
  if (const script::Function* function = script::function_of(value)) {
    return concat(function->name.empty() ? "function" : function->name, "()");
  }
  if (value.is_number() || value.is_boolean()) return script::to_text(value);
  return std::string(lua::type_name(value));
}

// Returns a table's sequence, and then its other fields sorted by key. It looks at no more than
// `most` fields.
std::vector<ShownField> shown_fields(lua::Value table, size_t most = SIZE_MAX) {
  std::vector<ShownField> fields;
  int count = 0;
  for (; fields.size() < most && count < INT16_MAX; ++count) {
    const lua::Value element = script::raw_field(table, lua::Value::integer(count + 1));
    if (element.is_nil()) break;
    fields.push_back({"", element});
  }
  for (const auto& [key, value] : script::fields_of(table, most)) {
    if (fields.size() == most) break;
    if (key.array_index() < static_cast<uint64_t>(count)) continue;
    const bool is_bare = key.is_string() && key.text().size() <= longest_key && is_name(key.text());
    fields.push_back(
        {is_bare ? concat(key.text(), '=') : concat('[', scalar(key, longest_key), "]="), value});
  }
  std::stable_sort(fields.begin() + count, fields.end(),
                   [](const ShownField& a, const ShownField& b) { return a.key < b.key; });
  return fields;
}

// Returns a value in one line, and stops adding fields once that is longer than `width`.
std::string in_one_line(lua::Value value, size_t width, int depth) {
  if (!value.is_table() || depth == 0) return scalar(value, width);
  constexpr size_t most_to_choose_from = 200;
  std::string text = "{";
  for (const ShownField& field : shown_fields(value, most_to_choose_from)) {
    if (text.size() > width) break;
    if (text.size() > 1) text += ',';
    text += field.key + in_one_line(field.value, width, depth - 1);
  }
  return text + '}';
}

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) &&
         std::all_of(text.begin(), text.end(), lang::is_name_character);
}

std::string describe_briefly(lua::Value value, size_t width) {
  std::string text = in_one_line(value, width, 1);
  if (!value.is_table() || text.size() <= width) return text;
  const size_t comma = text.rfind(',', width - std::min(width, cut.size() + 2));
  return comma == std::string::npos ? scalar(value, 0)
                                    : concat(text.substr(0, comma + 1), cut, '}');
}

std::vector<std::string> describe_value(lua::Value value, size_t width) {
  if (!value.is_table()) return {scalar(value, longest_string)};
  if (std::string line = in_one_line(value, width, 2); line.size() <= width) return {line};

  const std::vector<ShownField> fields = shown_fields(value);
  std::vector<std::string> lines = {"{"};
  for (size_t index = 0; index < std::min(fields.size(), most_fields); ++index) {
    const std::string key =
        fields[index].key.empty() ? concat(" [", index + 1, "]=") : ' ' + fields[index].key;
    lines.push_back(key +
                    describe_briefly(fields[index].value, width - std::min(key.size(), width / 2)));
  }
  if (fields.size() > most_fields) {
    lines.push_back(session::format_text(" ({} more)", fields.size() - most_fields));
  }
  lines.emplace_back("}");
  return lines;
}

}  // namespace cantrip::devtools
