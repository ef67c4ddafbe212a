#include "lang/indentation.h"

#include <algorithm>

#include "base/text.h"
#include "lang/walk.h"

namespace cantrip::lang {
namespace {

// A line is indented one step more than the line that starts the innermost node around it. That one
// rule covers blocks, brackets and continued expressions, and gives one step to a line that opens
// several, such as `add(list,{`.
class Indenter {
 public:
  Indenter(const Source& source, const Tree& tree) : code_(source.text), tree_(tree) {
    walk(*tree.main, [&](const Node& node) {
      if (&node != tree.main) nodes_.push_back(&node);
      return true;
    });
  }

  std::vector<LineLayout> run() {
    for (std::string_view rest = code_; !rest.empty();) {
      const int begin = static_cast<int>(code_.size() - rest.size());
      line_starts_.push_back(begin);
      lines_.push_back(lay_out(begin, take_line(rest)));
    }
    return std::move(lines_);
  }

 private:
  LineLayout lay_out(int begin, std::string_view line) {
    const int end = begin + static_cast<int>(line.size());
    const int text_end = begin + static_cast<int>(line.find_last_not_of(" \t") + 1);
    const int text_begin =
        text_end == begin ? begin : begin + static_cast<int>(line.find_first_not_of(" \t"));

    LineLayout layout;
    if (is_quoted(begin)) {
      layout.level = lines_.back().level;
    } else if (text_begin < text_end) {
      layout.level = level_at(text_begin);
      layout.leading = Span{begin, text_begin};
    }
    if (!is_quoted(end)) layout.trailing = Span{text_end, end};
    // PICO-8's editor may take this line for the start of a tab only if it has no blanks.
    if (trim(line) == "-->8") return {layout.level};
    return layout;
  }

  // Whether the offset lies between two characters of one string or comment.
  bool is_quoted(int offset) const {
    const auto covers = [offset](const auto& spans) {
      const auto next = std::partition_point(spans.begin(), spans.end(),
                                             [&](const auto& each) { return each.end <= offset; });
      return next != spans.end() && next->begin < offset;
    };
    return covers(tree_.tokens) || covers(tree_.comments);
  }

  int level_at(int offset) {
    while (next_ < nodes_.size() && nodes_[next_]->span.begin < offset) {
      open_.push_back(nodes_[next_++]);
    }
    while (!open_.empty() && open_.back()->span.end <= offset) open_.pop_back();
    if (open_.empty()) return 0;

    const Node& around = *open_.back();
    const auto* call = around.as<Call>();
    const bool is_argument = call != nullptr && call->arguments_span.begin < offset;
    const int opener = is_argument ? call->arguments_span.begin : around.span.begin;
    const auto line = std::upper_bound(line_starts_.begin(), line_starts_.end() - 1, opener) - 1;
    return lines_[line - line_starts_.begin()].level + (lines_up_with(around, offset) ? 0 : 1);
  }

  // Whether the line starts with a word or bracket that belongs under the start of `around`.
  bool lines_up_with(const Node& around, int offset) const {
    const Token& token = tree_.token_from(offset);
    if (token.begin != offset) return false;
    switch (token.kind) {
      case TokenKind::kw_end:
      case TokenKind::kw_until:
      case TokenKind::kw_else:
      case TokenKind::kw_elseif:
      case TokenKind::kw_then:
      case TokenKind::close_paren:
      case TokenKind::close_bracket:
      case TokenKind::close_brace:
        return true;
      case TokenKind::kw_do:
        return next_ == nodes_.size() || nodes_[next_]->span.begin != offset;
      case TokenKind::open_brace:
        return around.kind == Kind::assignment || around.kind == Kind::declaration;
      default:
        return false;
    }
  }

  std::string_view code_;
  const Tree& tree_;
  std::vector<const Node*> nodes_;  // in the order of the code
  size_t next_ = 0;                 // the first of nodes_ that starts on this line or later
  std::vector<const Node*> open_;
  std::vector<int> line_starts_;  // up to and including the current line
  std::vector<LineLayout> lines_;
};

}  // namespace

std::vector<LineLayout> lay_out_lines(const Source& source, const Tree& tree) {
  return Indenter(source, tree).run();
}

}  // namespace cantrip::lang
