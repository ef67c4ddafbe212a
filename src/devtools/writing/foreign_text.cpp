#include "devtools/writing/foreign_text.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/p8scii.h"
#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

// The arguments that name a file, and so are never printed.
std::set<const lang::Expression*> file_name_arguments(const lang::Tree& tree) {
  const std::map<std::string, size_t> positions = {
      {"load", 0},   {"ls", 0},     {"dir", 0},    {"save", 0},   {"import", 0},
      {"export", 0}, {"printh", 1}, {"extcmd", 1}, {"reload", 3}, {"cstore", 3}};
  std::set<const lang::Expression*> arguments;
  for (const lang::Call* call : tree.every<lang::Call>()) {
    const auto* name = call->callee->as<lang::Name>();
    const auto found = name != nullptr ? positions.find(name->name) : positions.end();
    if (found != positions.end() && found->second < call->arguments.size()) {
      arguments.insert(call->arguments[found->second]);
    }
  }
  return arguments;
}

// Marks the bytes of the code that lie in strings which may be printed.
std::vector<bool> printable_bytes(const Source& source, const lang::Tree& tree) {
  std::vector<bool> marks(source.text.size());
  const auto file_names = file_name_arguments(tree);
  for (const lang::String* string : tree.every<lang::String>()) {
    if (string->is_name || file_names.contains(string)) continue;
    std::fill(marks.begin() + string->span.begin, marks.begin() + string->span.end, true);
  }
  return marks;
}

}  // namespace

std::vector<lang::Warning> find_foreign_text(const Source& source, const lang::Tree& tree) {
  constexpr size_t most_warnings = 1000;
  if (!source.typed.has_foreign_characters()) return {};
  const std::vector<bool> may_print = printable_bytes(source, tree);
  const std::set<int> silenced = lang::silenced_lines(source, tree);
  std::vector<lang::Warning> warnings;
  std::string_view rest = source.text;
  for (int number = 1; !rest.empty() && warnings.size() < most_warnings; ++number) {
    size_t offset = source.text.size() - rest.size();
    const std::string_view line = take_line(rest);
    if (silenced.contains(number)) continue;
    const std::string typed = source.typed.to_utf8(line);
    for (std::string_view text = typed; !text.empty();) {
      const size_t glyph = glyph_length(text);
      const std::string_view character = text.substr(0, std::max(glyph, utf8_length(text)));
      const bool is_foreign = character.size() > glyph;
      if (is_foreign && may_print[offset]) {
        warnings.push_back({"foreign-character", source.place(number),
                            session::format_text("P8SCII has no '{}', so it prints as '{}'",
                                                 character, p8scii_to_utf8(character))});
        break;
      }
      offset += is_foreign ? character.size() : 1;
      text.remove_prefix(character.size());
    }
  }
  return warnings;
}

}  // namespace cantrip::devtools
