#include <set>

#include "devtools/language/features.h"
#include "lang/indentation.h"
#include "lang/parser.h"

namespace cantrip::devtools::language {

Result<std::vector<TextEdit>> format_file(const Analysis& analysis, const std::string& file,
                                          std::string_view step) {
  const Source& source = analysis.source();
  if (!analysis.program().errors.empty()) return analysis.program().errors.front();
  if (!analysis.tree().errors.empty()) {
    return lang::to_error(source, analysis.tree().errors.front());
  }

  std::vector<TextEdit> edits;
  const auto replace = [&](const std::optional<lang::Span>& blanks, const std::string& text) {
    if (blanks && analysis.code(*blanks) != text) {
      edits.push_back({analysis.location_of(*blanks), text});
    }
  };
  std::set<int> lines_done;        // a file may be included twice
  std::optional<int> first_level;  // or inside a block
  int number = 0;
  for (const lang::LineLayout& line : lang::lay_out_lines(source, analysis.tree())) {
    const Place place = source.place(++number);
    if (place.file != file || !lines_done.insert(place.line).second) continue;
    if (line.leading && !first_level) first_level = line.level;
    std::string indentation;
    for (int level = first_level.value_or(0); level < line.level; ++level) indentation += step;
    replace(line.leading, indentation);
    replace(line.trailing, "");
  }
  return edits;
}

}  // namespace cantrip::devtools::language
