#include "studio/code/text_keys.h"

#include "base/p8scii.h"
#include "base/text.h"
#include "studio/code/characters.h"

namespace cantrip::studio {
namespace {

// Home goes to the first word, and from there to the margin.
int home_from(const TextDocument& text, int offset) {
  const int line = text.line_of(offset);
  const std::string_view code = text.line(line);
  const auto indentation = static_cast<int>(std::min(code.find_first_not_of(" \t"), code.size()));
  const int first_word = text.line_start(line) + indentation;
  return offset == first_word ? text.line_start(line) : first_word;
}

std::optional<int> erased_to(const Keystroke& stroke, const TextDocument& text) {
  const int cursor = text.selection().cursor;
  if (stroke.is("backspace")) return previous_character(text, cursor);
  if (stroke.is("delete")) return next_character(text, cursor);
  if (stroke.is("ctrl+backspace")) return previous_word(text, cursor);
  if (stroke.is("ctrl+delete")) return next_word(text, cursor);
  return std::nullopt;
}

}  // namespace

void insert_text(TextDocument& text, std::string_view inserted) {
  text.end_step();
  text.replace(text.selection().begin(), text.selection().end(), inserted);
  text.end_step();
}

bool TextKeys::handle(const Keystroke& stroke, TextDocument& text, LineRange lines, int page) {
  const Selection selection = text.selection();
  const Selection bounds{text.line_start(lines.first), text.line_end(lines.last)};
  if (!stroke.text.empty()) {
    type(stroke.text, text);
  } else if (const std::optional<int> target = destination(stroke, text, lines, page)) {
    const int cursor = std::clamp(*target, bounds.begin(), bounds.end());
    text.select({stroke.shift ? selection.anchor : cursor, cursor});
  } else if (const std::optional<int> end = erased_to(stroke, text)) {
    const Selection erased =
        selection.empty()
            ? Selection{selection.cursor, std::clamp(*end, bounds.begin(), bounds.end())}
            : selection;
    if (text.version() != version_after_erasing_) text.end_step();
    text.replace(erased.begin(), erased.end(), "");
    version_after_erasing_ = text.version();
  } else if (stroke.is("ctrl+a")) {
    text.select(bounds);
  } else if (stroke.is("ctrl+z") && !stroke.shift) {
    text.undo();
  } else if (stroke.is("ctrl+z") || stroke.is("ctrl+y")) {
    text.redo();
  } else {
    return use_clipboard(stroke, text, bounds);
  }
  return true;
}

std::optional<int> TextKeys::destination(const Keystroke& stroke, const TextDocument& text,
                                         LineRange lines, int page) {
  const Selection selection = text.selection();
  const int cursor = selection.cursor;
  const bool collapses = !selection.empty() && !stroke.shift;
  if (stroke.is("left")) return collapses ? selection.begin() : previous_character(text, cursor);
  if (stroke.is("right")) return collapses ? selection.end() : next_character(text, cursor);
  if (stroke.is("ctrl+left")) return previous_word(text, cursor);
  if (stroke.is("ctrl+right")) return next_word(text, cursor);
  if (stroke.is("home") || stroke.is("ctrl+w")) return home_from(text, cursor);
  if (stroke.is("end")) return text.line_end(text.line_of(cursor));
  if (stroke.is("ctrl+home") || stroke.is("ctrl+up")) return 0;
  if (stroke.is("ctrl+end") || stroke.is("ctrl+down")) return text.size();

  const int distance = stroke.is("up")          ? -1
                       : stroke.is("down")      ? 1
                       : stroke.is("page_up")   ? -page
                       : stroke.is("page_down") ? page
                                                : 0;
  if (distance == 0) return std::nullopt;
  if (cursor != goal_offset_) goal_x_ = x_of(text, cursor);
  const int line = text.line_of(cursor) + distance;
  goal_offset_ = line < lines.first  ? text.line_start(lines.first)
                 : line > lines.last ? text.line_end(lines.last)
                                     : offset_at_x(text, line, goal_x_);
  return goal_offset_;
}

bool TextKeys::use_clipboard(const Keystroke& stroke, TextDocument& text, Selection bounds) {
  Selection selection = text.selection();
  const int line = text.line_of(selection.cursor);
  if (stroke.is("ctrl+v") || (stroke.is("insert") && stroke.shift)) {
    const std::string pasted = normalize_text(desktop_.clipboard());
    if (selection.empty() && pasted == copied_line_) {
      selection = Selection::at(text.line_start(line));
    }
    text.end_step();
    text.replace(selection.begin(), selection.end(), pasted);
    return true;
  }
  if (!stroke.is("ctrl+c") && !stroke.is("ctrl+x")) return false;

  std::string copied(text.slice(selection.begin(), selection.end()));
  copied_line_.clear();
  if (selection.empty()) {
    copied = copied_line_ = std::string(text.line(line)) + '\n';
    selection = {text.line_start(line), std::min(text.line_end(line) + 1, bounds.end())};
  }
  // Text that could not be copied must not be cut.
  if (desktop_.set_clipboard(copied) && stroke.is("ctrl+x")) {
    text.end_step();
    text.replace(selection.begin(), selection.end(), "");
  }
  return true;
}

// A run of typing is undone a word at a time.
void TextKeys::type(std::string_view typed, TextDocument& text) {
  for (; !typed.empty(); typed.remove_prefix(first_character(typed).length)) {
    const Selection selection = text.selection();
    const char before = selection.begin() > 0 ? text.text()[selection.begin() - 1] : ' ';
    const bool is_in_name = before == '_' || is_digit(before) || is_letter(before);
    std::string character(typed.substr(0, first_character(typed).length));
    if (typed[0] >= 'A' && typed[0] <= 'Z' && !types_capitals && !is_in_name) {
      console::Input shifted;
      shifted.type(character);
      character = p8scii_to_utf8(shifted.typed);
    }
    const bool ends_word = typed[0] == ' ' && before != ' ';
    if (text.version() != version_after_typing_ || ends_word) text.end_step();
    text.replace(selection.begin(), selection.end(), character);
    version_after_typing_ = text.version();
  }
}

}  // namespace cantrip::studio
