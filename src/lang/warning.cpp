#include "lang/warning.h"

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"

namespace cantrip::lang {

std::string quoted_name(std::string_view name) { return concat("'", p8scii_to_utf8(name), "'"); }

Fix respell(Span span, std::string_view name) {
  return {concat("Change to ", quoted_name(name)), span, std::string(name)};
}

std::set<int> silenced_lines(const Source& source, const Tree& tree) {
  std::set<int> lines;
  for (const Span& comment : tree.comments) {
    std::string_view text =
        std::string_view(source.text).substr(comment.begin, comment.end - comment.begin);
    if (trim(take_line(text)).ends_with("check: ok")) lines.insert(comment.line);
  }
  return lines;
}

}  // namespace cantrip::lang
