#include "studio/code/code_editor.h"

#include <array>
#include <utility>

#include "base/concat.h"
#include "base/font.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/language/features.h"
#include "session/format_text.h"
#include "studio/code/characters.h"
#include "studio/code/help_box.h"
#include "studio/code/line_edits.h"
#include "studio/code/picker.h"
#include "studio/editor/editor_session.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

namespace language = devtools::language;

constexpr std::string_view shift_prefix = "shift+";

Keystroke keystroke_named(std::string_view name) {
  const bool shift = name.starts_with(shift_prefix);
  return {parse_key(name.substr(shift ? shift_prefix.size() : 0)).value_or(Trigger{}), shift};
}

void collect_functions(std::vector<language::OutlineItem> items,
                       std::vector<language::OutlineItem>& functions) {
  for (language::OutlineItem& item : items) {
    std::vector<language::OutlineItem> children = std::move(item.children);
    if (item.kind == language::NameKind::function) functions.push_back(std::move(item));
    collect_functions(std::move(children), functions);
  }
}

// Returns the functions of a file in their order, with those inside others.
std::vector<language::OutlineItem> functions_in(Insight& insight, const CodeFile& file) {
  std::vector<language::OutlineItem> functions;
  collect_functions(language::outline_of(insight.analysis(), file.path()), functions);
  return functions;
}

}  // namespace

// The keys are PICO-8's wherever its manual gives one. A command with no `run` is one of TextKeys,
// and one with no help is left out of the list.
std::span<const CodeEditor::Command> CodeEditor::commands() {
  using Self = CodeEditor;
  using enum debug::Move;
  using enum debug::Direction;
  static constexpr auto all = std::to_array<Command>({
      {"ctrl+u", "help for this word", [](Self& self) { self.show_help(); }},
      {"ctrl+space", "complete this name",
       [](Self& self) { self.completions_.open(self.insight_, *self.tabs_.current().file, true); }},
      {"ctrl+o", "list the functions", [](Self& self) { self.list_functions(); }},
      {"ctrl+f", "find", [](Self& self) { self.open_search(false); }},
      {"ctrl+g", "find the next", [](Self& self) { self.find_again(Direction::forwards); }},
      {"shift+ctrl+g", "find the one before",
       [](Self& self) { self.find_again(Direction::backwards); }},
      {"ctrl+h", "replace", [](Self& self) { self.open_search(true); }},
      {"ctrl+l", "go to a line", [](Self& self) { self.ask_for_line(); }},
      {"f12", "go to the definition (or ctrl+click)", [](Self& self) { self.go_to_definition(); }},
      {"shift+f12", "go back", [](Self& self) { self.go_back(); }},
      {"alt+down", "next function", [](Self& self) { self.go_to_function(Direction::forwards); }},
      {"alt+up", "function before", [](Self& self) { self.go_to_function(Direction::backwards); }},
      {"f4", "next error or warning", [](Self& self) { self.go_to_problem(); }},
      {"ctrl+period", "fix this line", [](Self& self) { self.list_fixes(); }},
      {"ctrl+z", "undo", nullptr},
      {"ctrl+y", "redo", nullptr},
      {"ctrl+x", "cut", nullptr},
      {"ctrl+c", "copy", nullptr},
      {"ctrl+v", "paste", nullptr},
      {"ctrl+a", "select all", nullptr},
      {"ctrl+b", "comment out, or back in", [](Self& self) { toggle_comment(self.text()); }},
      {"ctrl+slash", "", [](Self& self) { toggle_comment(self.text()); }},
      {"ctrl+d", "duplicate the line", [](Self& self) { duplicate_lines(self.text()); }},
      {"tab", "indent", [](Self& self) { indent_lines(self.text()); }},
      {"shift+tab", "unindent", [](Self& self) { unindent_lines(self.text()); }},
      {"enter", "", [](Self& self) { break_line(self.text(), false); }},
      {"shift+enter", "new line, and an end below",
       [](Self& self) { break_line(self.text(), true); }},
      {"ctrl+k", "type a glyph", [](Self& self) { self.list_glyphs(); }},
      {"ctrl+p", "shift types capitals, or glyphs", [](Self& self) { self.toggle_capitals(); }},
      {"ctrl+tab", "next tab", [](Self& self) { self.tabs_.choose(self.tabs_.index() + 1); }},
      {"shift+ctrl+tab", "tab before",
       [](Self& self) { self.tabs_.choose(self.tabs_.index() - 1); }},
      {"ctrl+n", "new tab", [](Self& self) { self.tabs_.add(); }},
      {"ctrl+s", "save", [](Self& self) { self.session_.save(); }},
      {"shift+ctrl+s", "file menu: save as, export, new",
       [](Self& self) { self.session_.open_file_menu(); }},
      {"f6", "freeze the game beside the code",
       [](Self& self) { self.is_preview_frozen_ = !self.is_preview_frozen_; }},
      {"f9", "set or clear a breakpoint",
       [](Self&
              self) { self.toggle_breakpoint(self.text().line_of(self.text().selection().cursor)); }},
      {"shift+f9", "give it a condition, a count or a log",
       [](Self& self) { self.edit_breakpoint(); }},
      {"f5", "run to a breakpoint", [](Self& self) { self.go(run, forwards); }},
      {"f8", "step over", [](Self& self) { self.go(over, forwards); }},
      {"f7", "step in", [](Self& self) { self.go(in, forwards); }},
      {"shift+f8", "step out", [](Self& self) { self.go(out, forwards); }},
      {"shift+f7", "step a frame", [](Self& self) { self.go(frame, forwards); }},
      {"ctrl+f5", "run back to a breakpoint", [](Self& self) { self.go(run, backwards); }},
      {"ctrl+f8", "step back over", [](Self& self) { self.go(over, backwards); }},
      {"ctrl+f7", "step back in", [](Self& self) { self.go(in, backwards); }},
      {"shift+ctrl+f8", "step back out", [](Self& self) { self.go(out, backwards); }},
      {"shift+ctrl+f7", "step back a frame", [](Self& self) { self.go(frame, backwards); }},
      {"ctrl+j", "who changed this variable?",
       [](Self& self) { self.ask_about_word("who changed "); }},
      {"shift+ctrl+j", "go on until it changes",
       [](Self& self) { self.ask_about_word("who changes "); }},
      {"ctrl+i", "watch this variable", [](Self& self) { self.ask_about_word("watch "); }},
      {"ctrl+equals", "larger text",
       [](Self& self) { self.shell_.set_text_size(self.widgets_.panel().scale + 1); }},
      {"ctrl+minus", "smaller text",
       [](Self& self) { self.shell_.set_text_size(self.widgets_.panel().scale - 1); }},
      {"ctrl+1", "sprite editor", [](Self& self) { self.session_.show_art(1); }},
      {"ctrl+2", "map editor", [](Self& self) { self.session_.show_art(2); }},
      {"ctrl+3", "sound editor", [](Self& self) { self.session_.show_art(3); }},
      {"ctrl+4", "music editor", [](Self& self) { self.session_.show_art(4); }},
      {"alt+left", "", [](Self& self) { self.session_.show_art(4); }},
      {"alt+right", "", [](Self& self) { self.session_.show_art(1); }},
      {"f1", "", [](Self& self) { self.list_commands(); }},
      {"escape", "the prompt", [](Self& self) { self.escape(); }},
  });
  return all;
}

bool CodeEditor::run_command(const Keystroke& stroke) {
  if (!stroke.text.empty()) return false;
  const Command* found = nullptr;
  for (const Command& command : commands()) {
    const Keystroke wanted = keystroke_named(command.key);
    if (command.run == nullptr || wanted.key != stroke.key) continue;
    // Some keyboards need Shift for a digit, so it matters only where it makes another command.
    if (wanted.shift ? stroke.shift : found == nullptr) found = &command;
  }
  if (found != nullptr) found->run(*this);
  return found != nullptr;
}

void CodeEditor::list_commands() {
  std::vector<Picker::Item> items = {
      {"play on", shell_.key_for(Hotkey::edit), [this] { session_.play(); }},
      {"play from the start", shell_.key_for(Hotkey::restart), [this] { session_.restart(); }},
  };
  for (const Command& command : commands()) {
    if (command.help.empty()) continue;
    std::string key(command.key);
    for (const auto& [name, mark] : {std::pair{"period", "."}, {"equals", "="}, {"minus", "-"}}) {
      key = replace_all(key, name, mark);
    }
    items.push_back({std::string(command.help), key,
                     [this, &command] { handle(keystroke_named(command.key)); }});
  }
  dialog_ = std::make_unique<Picker>(shell_.desktop(), "do", std::move(items));
}

void CodeEditor::ask_to_close() {
  std::vector<Picker::Item> items = {
      {"save, and close", "",
       [this] {
         if (session_.save()) shell_.quit();
       }},
      {"discard my changes", "", [this] { session_.editor().close(); }},
      {"cancel", "esc", nullptr},
  };
  dialog_ = std::make_unique<Picker>(shell_.desktop(), "save before closing?", std::move(items));
}

void CodeEditor::jump_to(const CodeSpot& spot) {
  constexpr size_t most_jumps = 100;
  if (jumps_.size() == most_jumps) jumps_.erase(jumps_.begin());
  jumps_.push_back(tabs_.spot());
  tabs_.go_to(spot);
  text_area_.show_cursor();
}

void CodeEditor::ask_for_line() {
  dialog_ = std::make_unique<QuestionBar>(
      shell_.desktop(), "go to line", "", [this](const std::string& typed) {
        const std::optional<int64_t> line = parse_integer(trim(typed));
        if (!line) return shell_.notify("a line is a number, such as 12");
        const Place place{tabs_.current().file->path(),
                          static_cast<int>(std::clamp<int64_t>(*line, 1, INT32_MAX))};
        if (const std::optional<CodeSpot> spot = tabs_.spot_of(place)) jump_to(*spot);
      });
}

void CodeEditor::go_back() {
  if (jumps_.empty()) return;
  const CodeSpot spot = jumps_.back();
  jumps_.pop_back();
  tabs_.go_to(
      {spot.file, Selection::at(nearest_boundary(spot.file->text(), spot.selection.cursor))});
}

void CodeEditor::go_to_definition() {
  if (const std::optional<int> cursor = insight_.cursor_in(*tabs_.current().file)) {
    for (const language::Location& found :
         language::find_definitions(insight_.analysis(), *cursor)) {
      if (const std::optional<CodeSpot> spot = tabs_.spot_of(found)) return jump_to(*spot);
    }
  }
  const CodeFile& file = *tabs_.current().file;
  const Place line{file.path(), position_in(file, text().selection().cursor).line + 1};
  for (const language::Program::Include& include : insight_.analysis().program().includes) {
    const std::optional<CodeSpot> spot = tabs_.spot_of(Place{include.file, 1});
    if (include.line == line && spot) return jump_to(*spot);
  }
  // The API's functions, and those of cantrip's libraries, have help in place of code.
  show_help();
}

void CodeEditor::go_to_function(Direction direction) {
  const Tab tab = tabs_.current();
  const int here = text().line_of(text().selection().cursor);
  int target = direction == Direction::forwards ? tab.lines.last : tab.lines.first;
  for (const language::OutlineItem& function : functions_in(insight_, *tab.file)) {
    const int line = text().line_of(offset_in(*tab.file, function.range.begin));
    if (direction == Direction::forwards && line > here) target = std::min(target, line);
    if (direction == Direction::backwards && line < here) target = std::max(target, line);
  }
  text().select(Selection::at(text().line_start(target)));
}

void CodeEditor::go_to_problem() {
  insight_.analysis();
  const std::vector<Insight::Diagnostic>& all = insight_.diagnostics();
  if (all.empty()) return shell_.notify("there are no errors or warnings");
  const language::Position cursor = position_in(*tabs_.current().file, text().selection().cursor);
  const std::string& file = tabs_.current().file->path();
  // Several may start at one place, and the search must get past them all.
  const auto last_here =
      std::find_if(all.rbegin(), all.rend(), [&](const Insight::Diagnostic& each) {
        return each.location.file == file && each.location.range.begin == cursor;
      });
  auto found = last_here.base();
  // From anywhere else an error comes first, and otherwise the warnings go on from the cursor.
  if (last_here == all.rend() && !all.front().is_error) {
    found = std::find_if(all.begin(), all.end(), [&](const Insight::Diagnostic& each) {
      return each.location.file == file && cursor < each.location.range.begin;
    });
  }
  const Insight::Diagnostic& next = found == all.end() ? all.front() : *found;
  if (const std::optional<CodeSpot> spot = tabs_.spot_of(next.location)) {
    jump_to({spot->file, Selection::at(spot->selection.begin())});
  }
}

void CodeEditor::open_search(bool replaces) {
  const Selection selection = text().selection();
  const std::string_view selected = text().slice(selection.begin(), selection.end());
  if (!selected.empty() && selected.find('\n') == std::string_view::npos) searched_ = selected;
  dialog_ = std::make_unique<SearchBar>(shell_.desktop(), tabs_, searched_, replaces);
}

void CodeEditor::find_again(Direction direction) {
  if (searched_.empty()) return open_search(false);
  if (!find_next(tabs_, searched_, direction)) {
    shell_.notify(session::format_text("the code has no {}", searched_));
  }
}

void CodeEditor::show_help() {
  const CodeFile& file = *tabs_.current().file;
  const int cursor = text().selection().cursor;
  const std::optional<int> offset = insight_.analysis().offset_of(
      file.path(), position_in(file, word_at(text(), cursor).begin()));
  std::optional<language::Hover> help;
  if (offset) help = language::describe_at(insight_.analysis(), *offset);
  update_signature();
  if (!help && signature_ && !signature_->forms.empty()) {
    const language::Signature& form = signature_->forms.front();
    help = {.code = form.text(), .paragraphs = {form.help}};
  }
  if (!help) return shell_.notify("for help, put the cursor on a name");
  dialog_ = std::make_unique<HelpBox>(std::move(*help), text_area_.point_of(text(), cursor).y);
}

void CodeEditor::list_functions() {
  std::vector<Picker::Item> items;
  int chosen = 0;
  insight_.analysis();
  for (CodeFile* file : document_.code_files()) {
    for (const language::OutlineItem& function : functions_in(insight_, *file)) {
      const CodeSpot spot{file, Selection::at(offset_in(*file, function.name_range.begin))};
      if (file == tabs_.current().file && spot.selection.cursor <= text().selection().cursor) {
        chosen = static_cast<int>(items.size());
      }
      items.push_back({function.name, function.detail, [this, spot] { jump_to(spot); }});
    }
  }
  if (items.empty()) return shell_.notify("the code has no functions yet");
  dialog_ = std::make_unique<Picker>(shell_.desktop(), "function", std::move(items), chosen);
}

void CodeEditor::list_glyphs() {
  constexpr int letters = 'z' - 'a' + 1;
  std::vector<Picker::Item> items;
  const auto add = [&](int code) {
    const std::string glyph = p8scii_to_utf8(std::string(1, static_cast<char>(code)));
    const int letter = code - first_wide_glyph;
    const std::string key =
        letter >= 0 && letter < letters ? concat("shift+", static_cast<char>('a' + letter)) : "";
    items.push_back(
        {concat(glyph, "  ", code), key, [this, glyph] { insert_text(text(), glyph); }});
  };
  for (int code = first_wide_glyph; code <= UINT8_MAX; ++code) add(code);
  for (int code = first_glyph; code < ' '; ++code) add(code);
  add(first_wide_glyph - 1);
  dialog_ = std::make_unique<Picker>(shell_.desktop(), "glyph", std::move(items));
}

void CodeEditor::list_fixes() {
  const CodeFile& file = *tabs_.current().file;
  const language::Position cursor = position_in(file, text().selection().cursor);
  std::vector<Picker::Item> items;
  for (const language::QuickFix& fix :
       language::find_fixes(insight_.analysis(), {file.path(), {cursor, cursor}})) {
    items.push_back({fix.title, "", [this, edit = fix.edit, version = document_.version()] {
                       const std::optional<CodeSpot> spot = tabs_.spot_of(edit.location);
                       // Another program may have changed the file while the list was open.
                       if (!spot || document_.version() != version) return;
                       tabs_.go_to(*spot);
                       insert_text(text(), edit.text);
                     }});
  }
  if (items.empty()) return shell_.notify("there is no fix to offer for this line");
  dialog_ = std::make_unique<Picker>(shell_.desktop(), "fix", std::move(items));
}

void CodeEditor::toggle_capitals() {
  keys_.types_capitals = !keys_.types_capitals;
  shell_.notify(keys_.types_capitals ? "shift now types capitals, which the font draws small"
                                     : "shift now types glyphs, such as ⬅️ for shift+l");
}

}  // namespace cantrip::studio
