#include "studio/code/code_editor.h"

#include <array>

#include "base/concat.h"
#include "base/font.h"
#include "base/text.h"
#include "devtools/language/features.h"
#include "lang/token_count.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/code/characters.h"
#include "studio/code/help_box.h"
#include "studio/editor/editor_session.h"
#include "studio/game/game_screen.h"
#include "studio/layout.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

// Returns a tab's name, with as much of its title as fits in `letters`.
std::string label_of(const Tab& tab, size_t letters) {
  const bool is_file = tab.name.find('.') != std::string::npos;
  std::string_view title = is_file ? "" : std::string_view(tab.title);
  size_t length = 0;
  for (; letters > 0 && length < title.size(); --letters) {
    length += first_character(title.substr(length)).length;
  }
  return std::string(trim(concat(tab.name, ' ', title.substr(0, length))));
}

}  // namespace

// Whatever lies on top takes the mouse first, and is drawn last.
void CodeEditor::run_panel(Rect area) {
  const bool is_modal = dialog_ && !dialog_->is_bar();
  const Mouse mouse = widgets_.mouse();
  if (is_modal) widgets_.mouse() = {.at = {-1, -1}, .is_down = mouse.is_down};
  completions_.take_click(widgets_);

  run_top_bar(area.cut_top(Widgets::bar_height));
  const Rect status_bar = area.cut_bottom(Widgets::bar_height);
  if (GameScreen* game = debugged_game()) {
    run_debugger(area, game->debugging());
  } else {
    run_game(area);
  }
  run_tab_bar(area.cut_top(Widgets::bar_height));
  if (dialog_ && dialog_->is_bar()) dialog_->run(widgets_, area);
  run_messages(area);

  const bool is_clicked = widgets_.mouse().clicks > 0 && area.contains(mouse.at);
  if (is_clicked && dialog_) dialog_->close();
  tabs_.update();
  const TextArea::Events events =
      text_area_.run(widgets_, area, tabs_.current(), decorations(), insight_);
  if (events.ctrl_clicked) go_to_definition();
  if (events.margin_clicked) toggle_breakpoint(*events.margin_clicked);
  completions_.follow(*tabs_.current().file);
  completions_.draw(widgets_, text_area_, area);

  if (is_modal) {
    widgets_.mouse() = mouse;
    // The dialog's action may open another.
    std::unique_ptr<Dialog> dialog = std::move(dialog_);
    if (dialog) dialog->run(widgets_, area);
    if (!dialog_) dialog_ = std::move(dialog);
  }
  run_status_bar(status_bar);
}

void CodeEditor::run_top_bar(Rect bar) {
  constexpr std::array<std::string_view, 4> art_editors = {"sprite", "map", "sfx", "music"};
  constexpr int width_for_editors = 28 * glyph_width;
  constexpr int width_for_all = 60 * glyph_width;
  paint::fill_rect(widgets_.surface(), bar, paint::plum);
  const bool is_wide = bar.width >= width_for_all;
  const auto right_button = [&](std::string_view label, std::string_view about, bool is_live) {
    return widgets_.button(bar, {label, about, false, true, is_live ? paint::white : paint::tan});
  };
  if (right_button("?", "list the commands and their keys (f1)", true)) list_commands();
  const std::string about_playing =
      session::format_text("play on ({}), or from the start ({})", shell_.key_for(Hotkey::edit),
                           shell_.key_for(Hotkey::restart));
  if (right_button(is_wide ? "▶ play" : "▶", about_playing, true)) session_.play();
  if (bar.width >= width_for_editors + Widgets::button_width("file") &&
      right_button("file", "save as, export, or start a new cart (shift+ctrl+s)", true)) {
    session_.open_file_menu();
  }
  if (is_wide) {
    const bool is_unsaved = document_.unsaved() || !document_.exists();
    if (widgets_.button(
            bar, {"save", is_unsaved ? "save your changes (ctrl+s)" : "everything is saved", false,
                  true, is_unsaved ? paint::yellow : paint::tan})) {
      session_.save();
    }
    if (right_button("redo", "redo (ctrl+y)", text().can_redo())) text().redo();
    if (right_button("undo", "undo (ctrl+z)", text().can_undo())) text().undo();
  }
  int number = 0;
  for (const std::string_view name : art_editors) {
    const std::string about = session::format_text("the {} editor (ctrl+{})", name, ++number);
    if (widgets_.button(bar, {name, about})) session_.show_art(number);
  }
  widgets_.button(bar, {"code", "the code editor (ctrl+5)", true});
}

// Titles get shorter until all the tabs fit. If they still do not, the first ones are left out.
void CodeEditor::run_tab_bar(Rect bar) {
  constexpr size_t longest_title = 16;
  tabs_.update();
  paint::fill_rect(widgets_.surface(), bar, paint::wine);
  if (widgets_.button(bar, {"f()", "list the functions (ctrl+o)", false, true})) list_functions();
  if (widgets_.button(bar, {"find", "find (ctrl+f), or replace (ctrl+h)", false, true})) {
    open_search(false);
  }
  const std::vector<Tab> tabs = tabs_.all();
  const int room = bar.width - Widgets::button_width("+");
  size_t letters = longest_title;
  const auto width_of_tabs = [&](size_t first, size_t end) {
    int width = 0;
    for (size_t i = first; i < end; ++i) width += Widgets::button_width(label_of(tabs[i], letters));
    return width;
  };
  while (letters > 0 && width_of_tabs(0, tabs.size()) > room) {
    letters = letters > 4 ? letters / 2 : 0;
  }
  const auto current = static_cast<size_t>(tabs_.index());
  size_t first = 0;
  while (first < current && width_of_tabs(first, std::min(current + 2, tabs.size())) > room) {
    ++first;
  }

  for (size_t i = first; i < tabs.size(); ++i) {
    const std::string about = session::format_text(
        "{} {} (ctrl+tab)", session::file_name_of(tabs[i].file->path()), tabs[i].title);
    if (widgets_.button(bar, {label_of(tabs[i], letters), about, i == current})) {
      tabs_.choose(static_cast<int>(i));
    }
  }
  if (widgets_.button(bar, {"+", "add a tab (ctrl+n); backspace removes an empty one"})) {
    tabs_.add();
  }
}

void CodeEditor::run_game(Rect& area) {
  Panel& panel = widgets_.panel();
  Rect column;
  panel.screen = cut_game_beside(area, panel.scale, column);
  if (!panel.screen) return;
  const Rect game = column.cut_top(panel_area_of(*panel.screen, panel.scale).height);
  const std::string about =
      session::format_text("click to play ({}); f6 {} this copy", shell_.key_for(Hotkey::edit),
                           is_preview_frozen_ ? "lets go of" : "freezes");
  if (widgets_.takes_click(game, about)) session_.play();
  if (const Error* change = preview_.left_out()) {
    const std::string note =
        session::format_text("{} restarts, to show this: {}", shell_.key_for(Hotkey::restart),
                             short_description(*change));
    widgets_.message(column, note, paint::peach, paint::black, column.height / row_height);
  }
}

const Error* CodeEditor::runtime_error() const {
  if (failure_) return &failure_->error;
  if (debugged_game() != nullptr) return nullptr;
  const bool is_previewed = widgets_.panel().screen && previewed_version_ == document_.version();
  return is_previewed ? preview_.error() : nullptr;
}

// An error anywhere matters more than a warning here.
const Insight::Diagnostic* CodeEditor::diagnostic_at_cursor() const {
  const CodeFile& file = *tabs_.current().file;
  const int line = position_in(file, text().selection().cursor).line;
  for (const Insight::Diagnostic& diagnostic : insight_.diagnostics()) {
    const devtools::language::Location& at = diagnostic.location;
    if (at.file == file.path() && at.range.begin.line == line) return &diagnostic;
  }
  const std::vector<Insight::Diagnostic>& all = insight_.diagnostics();
  return !all.empty() && all.front().is_error ? all.data() : nullptr;
}

// The messages take their rows from the text, so that none hides the line being typed.
void CodeEditor::run_messages(Rect& area) {
  const int most_rows = std::clamp(area.height / row_height / 4, 1, 5);
  widgets_.message(area, shell_.notice(), paint::night, paint::yellow, most_rows);
  const Insight::Diagnostic* diagnostic = diagnostic_at_cursor();
  const int bottom = area.bottom();
  if (completions_.is_open()) {
    widgets_.message(area, completions_.description(), paint::grey, paint::navy, 2);
  } else if (failure_ ||
             (runtime_error() != nullptr && (diagnostic == nullptr || !diagnostic->is_error))) {
    const Error error = *runtime_error();
    widgets_.message(area, short_description(error), paint::white, paint::crimson, most_rows);
    const Rect strip{area.x, area.bottom(), area.width, bottom - area.bottom()};
    const std::optional<CodeSpot> spot = tabs_.spot_of(error.place);
    if (spot && widgets_.takes_click(strip, "click to go there")) jump_to(*spot);
  } else if (GameScreen* game = debugged_game();
             game != nullptr && version_at_stop_ == document_.version()) {
    const DebugSession& debugging = game->debugging();
    widgets_.message(
        area,
        debugging.is_moving() ? "running; esc stops" : debugging.describe_stop() + line_elsewhere_,
        paint::white, paint::teal, most_rows);
  } else if (signature_ && !signature_->forms.empty()) {
    draw_signature(area.cut_bottom(Widgets::bar_height));
  } else if (diagnostic != nullptr) {
    const Place place{diagnostic->location.file, diagnostic->location.range.begin.line + 1};
    widgets_.message(area, short_description({place, diagnostic->message}),
                     diagnostic->is_error ? paint::white : paint::peach,
                     diagnostic->is_error ? paint::plum : paint::navy, most_rows);
    const Rect strip{area.x, area.bottom(), area.width, bottom - area.bottom()};
    if (widgets_.takes_click(strip, "f4 goes to the next; ctrl+. offers a fix")) go_to_problem();
  }
}

// The first form that has enough parameters is shown, with the one at the cursor lit and in view.
void CodeEditor::draw_signature(Rect row) {
  const auto& [forms, parameter] = *signature_;
  const devtools::language::Signature* form = &forms.front();
  for (auto each = forms.rbegin(); each != forms.rend(); ++each) {
    if (each->parameters.size() > parameter) form = &*each;
  }
  std::string before = concat(form->name, '(');
  std::string current;
  std::string after;
  for (size_t i = 0; i < form->parameters.size(); ++i) {
    if (i > 0) (i <= parameter ? before : after) += ", ";
    (i < parameter ? before : i == parameter ? current : after) += form->parameters[i];
  }
  const paint::Surface surface = widgets_.surface().within(row);
  paint::fill_rect(surface, row, paint::navy);
  const int y = row.y + paint::margin;
  const int overflow = paint::width_of(displayable(before + current)) + 4 * glyph_width - row.width;
  int x = row.x + paint::margin - std::max(overflow, 0);
  x = paint::write(surface, displayable(before), x, y, paint::grey);
  x = paint::write(surface, displayable(current), x, y, paint::yellow);
  x = paint::write(surface, displayable(after + ")  "), x, y, paint::grey);
  paint::write(surface, displayable(form->help), x, y, paint::tan);
}

void CodeEditor::run_status_bar(Rect bar) {
  const int tokens = insight_.tokens();
  const bool is_over = tokens > lang::token_limit || insight_.characters() > lang::character_limit;
  const std::string size =
      session::format_text("{} of {} tokens, {} of {} characters", tokens, lang::token_limit,
                           insight_.characters(), lang::character_limit);
  if (widgets_.button(bar, {session::format_text("{}/{}", tokens, lang::token_limit), size, false,
                            true, is_over ? paint::red : paint::white})) {
    dialog_ =
        std::make_unique<HelpBox>(devtools::language::describe_cart(insight_.analysis()), bar.y);
  }
  if (const size_t count = insight_.diagnostics().size(); count > 0) {
    const bool has_error = insight_.diagnostics().front().is_error;
    if (widgets_.button(bar, {concat('!', count), "errors and warnings (f4)", false, true,
                              has_error ? paint::red : paint::orange})) {
      go_to_problem();
    }
  }
  const CodeFile& file = *tabs_.current().file;
  const std::string place =
      session::format_text("{} line {}. f1: keys", session::file_name_of(file.path()),
                           text().line_of(text().selection().cursor) + file.first_line());
  paint::write(widgets_.surface().within(bar),
               displayable(widgets_.hint().empty() ? place : widgets_.hint()),
               bar.x + paint::margin, bar.y + paint::margin, paint::grey);
}

Decorations CodeEditor::decorations() const {
  const CodeFile& file = *tabs_.current().file;
  Decorations marks{.has_focus = !dialog_};
  if (dynamic_cast<const SearchBar*>(dialog_.get()) != nullptr) marks.found = searched_;
  const std::vector<Insight::Diagnostic>& all = insight_.diagnostics();
  // Errors are last, so that they are drawn over warnings. Old marks would be in the wrong places.
  for (auto each = all.rbegin(); each != all.rend() && insight_.is_current(); ++each) {
    if (each->location.file != file.path()) continue;
    const devtools::language::Range& range = each->location.range;
    marks.underlines.push_back({{offset_in(file, range.begin), offset_in(file, range.end)},
                                each->is_error ? paint::red : paint::orange});
    if (each->is_error) {
      marks.margin_colors[text().line_of(offset_in(file, range.begin))] = paint::plum;
    }
  }
  mark_debugger(marks);
  const Error* error = runtime_error();
  if (const auto spot = error != nullptr ? tabs_.spot_of(error->place) : std::nullopt) {
    if (spot->file == &file) {
      marks.line_colors[text().line_of(spot->selection.cursor)] = paint::plum;
    }
  }
  return marks;
}

}  // namespace cantrip::studio
