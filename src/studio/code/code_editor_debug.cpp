#include "studio/code/code_editor.h"

#include <array>

#include "base/concat.h"
#include "base/font.h"
#include "base/p8scii.h"
#include "devtools/debug/trigger.h"
#include "lang/lexer.h"
#include "session/format_text.h"
#include "studio/code/characters.h"
#include "studio/code/prompt_bar.h"
#include "studio/editor/editor_session.h"
#include "studio/game/game_screen.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

struct MoveButton {
  std::string_view label;
  std::string_view about;
  debug::Move move;
  debug::Direction direction;
};

constexpr auto move_buttons = std::to_array<MoveButton>({
    {"◀◀", "run back to a breakpoint (ctrl+f5)", debug::Move::run, debug::Direction::backwards},
    {"◀", "step back (ctrl+f8); ctrl goes with any step", debug::Move::over,
     debug::Direction::backwards},
    {"over", "run this statement (f8)", debug::Move::over, debug::Direction::forwards},
    {"in", "step into a call (f7)", debug::Move::in, debug::Direction::forwards},
    {"out", "finish this call (shift+f8)", debug::Move::out, debug::Direction::forwards},
    {"frame", "finish this frame (shift+f7)", debug::Move::frame, debug::Direction::forwards},
    {"▶▶", "play to a breakpoint (f5)", debug::Move::run, debug::Direction::forwards},
});

devtools::language::Location range_of(const debug::Location& statement) {
  const int line = statement.line - 1;
  return {statement.file, {{line, statement.column}, {line, statement.end_column}}};
}

// Returns the selection, or else the name at the cursor with the tables before it, as in `a.b.c`.
std::string_view expression_at_cursor(const TextDocument& text) {
  Selection range = text.selection();
  if (!range.empty()) return text.slice(range.begin(), range.end());
  range = word_at(text, range.cursor);
  int begin = range.begin();
  while (begin >= 2 && text.text()[begin - 1] == '.' &&
         lang::is_name_character(text.text()[begin - 2])) {
    begin = word_at(text, begin - 2).begin();
  }
  return text.slice(begin, range.end());
}

}  // namespace

GameScreen* CodeEditor::debugged_game() const {
  GameScreen* game = shell_.edited_game();
  return game != nullptr && game->is_at_prompt() && !hides_debugger_ ? game : nullptr;
}

DebugSetup& CodeEditor::debug_setup() const { return shell_.debug_setup(session_.options().cart); }

void CodeEditor::follow_debugger() {
  GameScreen* game = debugged_game();
  if (game != nullptr) game->step_unseen();
  // A line at the prompt may have let the game go on.
  if (game != nullptr && !game->is_at_prompt()) session_.play();
  if (game == nullptr || game->debugging().stop() == nullptr) return;
  DebugSession& debugging = game->debugging();
  if (std::exchange(followed_version_, debugging.version()) == debugging.version()) return;

  find_stop(debugging);
  version_at_stop_ = document_.version();
  failure_.reset();
  if (const std::optional<Error>& error = game->console().error()) {
    failure_ = {*error, version_at_stop_};
  }
  const std::optional<CodeSpot> spot = stop_ ? tabs_.spot_of(range_of(*stop_)) : std::nullopt;
  if (!spot) return;
  tabs_.go_to({spot->file, Selection::at(spot->selection.begin())});
  text_area_.show_cursor();
}

// One of cantrip's libraries has no tab, and nor has another cart. The call that led there is shown
// instead, with a message that has the line itself.
void CodeEditor::find_stop(DebugSession& debugging) {
  constexpr size_t most_calls = 50;
  stop_ = debugging.location();
  line_elsewhere_.clear();
  if (!stop_ || tabs_.spot_of(range_of(*stop_))) return;
  line_elsewhere_ = concat(". ", describe_location(*stop_), ": ", debugging.line_of_code());
  const debug::FrameId chosen = debugging.frame();
  for (const debug::Frame& call : debugging.debugger().stack(chosen.thread, most_calls)) {
    if (call.id.level < chosen.level || !tabs_.spot_of(range_of(call.location))) continue;
    stop_ = call.location;
    return;
  }
}

void CodeEditor::follow_breakpoints() {
  DebugSetup& setup = debug_setup();
  for (const CodeFile* file : document_.code_files()) {
    if (setup.breakpoints[file->path()].empty()) {
      marked_texts_.erase(file->path());
      continue;
    }
    const DebugSetup::Text now{file->text().text(), file->first_line()};
    DebugSetup::Text& before = marked_texts_.try_emplace(file->path(), now).first->second;
    if (before != now) setup.follow_edit(file->path(), std::exchange(before, now), now);
  }
}

void CodeEditor::go(debug::Move move, debug::Direction direction) {
  const bool is_forwards = direction == debug::Direction::forwards;
  if (move == debug::Move::run && is_forwards) return session_.play();
  GameScreen* game = session_.stopped_game();
  if (game == nullptr || game->prompt().prompt().is_busy()) return;
  hides_debugger_ = false;
  if (is_forwards && game->debugging().is_over()) {
    return shell_.notify("the cart has ended here; fix it, or step back with ctrl+f8");
  }
  game->debugging().go(move, direction);
}

void CodeEditor::toggle_breakpoint(int line) {
  const CodeFile& file = *tabs_.current().file;
  const int number = line + file.first_line();
  if (!debug_setup().remove_breakpoint(file.path(), number)) {
    debug_setup().set_breakpoint(file.path(), {.line = number});
  }
  follow_breakpoints();
  inspector_.refresh();
}

void CodeEditor::edit_breakpoint() {
  const CodeFile& file = *tabs_.current().file;
  const int line = text().line_of(text().selection().cursor) + file.first_line();
  const debug::Breakpoint* old = debug_setup().breakpoint_at(file.path(), line);
  shell_.notify("such as: if hp<0  or: hits 5  or: log x is {x}");
  ask_for_trigger({file.path(), line}, old != nullptr ? describe_trigger(old->trigger) : "");
}

void CodeEditor::ask_for_trigger(const Place& line, const std::string& typed) {
  const auto set = [this, line](const std::string& answer) {
    // Anything else is taken to be a condition, which is what people type first.
    const debug::Trigger trigger = parse_trigger(answer).value_or(debug::Trigger{answer});
    const std::string problem = debug::ParsedTrigger(trigger).problem();
    shell_.notify(problem);
    if (!problem.empty()) return ask_for_trigger(line, answer);
    debug_setup().set_breakpoint(line.file, {.line = line.line, .trigger = trigger});
    inspector_.refresh();
  };
  dialog_ = std::make_unique<QuestionBar>(shell_.desktop(), "break", typed, set);
}

void CodeEditor::ask_about_word(std::string_view question) {
  open_prompt(concat(question, expression_at_cursor(text())));
  if (dialog_) dialog_->handle({parse_key("enter").value_or(Trigger{})});
}

void CodeEditor::open_prompt(std::string_view line) {
  GameScreen* game = session_.stopped_game();
  if (game == nullptr) return;
  hides_debugger_ = false;
  LineEditor& editor = game->prompt().prompt().editor();
  if (!line.empty()) editor.clear();
  editor.type(utf8_to_p8scii(line));
  dialog_ = std::make_unique<PromptBar>(game->prompt());
}

void CodeEditor::escape() {
  GameScreen* game = shell_.edited_game();
  if (game != nullptr && game->prompt().prompt().is_busy()) {
    return game->prompt().prompt().interrupt();
  }
  if (!text().selection().empty()) return text().select(Selection::at(text().selection().cursor));
  if (game == nullptr) {
    return shell_.notify("the prompt needs a game; f5 plays it, and f7 steps into it");
  }
  open_prompt("");
}

// The game and the inspector share a column beside the code, or else a strip below it.
void CodeEditor::run_debugger(Rect& area, DebugSession& debugging) {
  run_debug_bar(area.cut_top(Widgets::bar_height), debugging);
  Panel& panel = widgets_.panel();
  Rect rest;
  panel.screen = cut_game_and_list(area, panel.scale, rest);
  if (const std::optional<Point> pixel = widgets_.pixel_of_game()) {
    const std::string about =
        session::format_text("{},{} is colour {}. click: who drew it?", pixel->x, pixel->y,
                             debugging.picture()[pixel->y * screen_size + pixel->x]);
    const Rect game = panel_area_of(*panel.screen, panel.scale);
    if (widgets_.takes_click(game, about) && debugging.stop() != nullptr) {
      debugging.find_pixel(*pixel);
    }
  }
  const StopOutline::Requests requests = inspector_.run(widgets_, rest, debugging);
  if (requests.prompt_line) open_prompt(*requests.prompt_line);
  if (const auto spot = requests.place ? tabs_.spot_of(*requests.place) : std::nullopt) {
    jump_to(*spot);
  }
}

void CodeEditor::run_debug_bar(Rect bar, DebugSession& debugging) {
  paint::fill_rect(widgets_.surface(), bar, paint::teal);
  if (widgets_.button(bar, {"x", "put the debugger away", false, true, paint::white})) {
    hides_debugger_ = true;
    dialog_.reset();
  }
  for (const MoveButton& button : move_buttons) {
    if (widgets_.button(bar, {button.label, button.about, false, false, paint::white})) {
      go(button.move, widgets_.mouse().ctrl ? debug::Direction::backwards : button.direction);
    }
  }
  if (widgets_.button(bar, {">", "the prompt (esc)", false, true, paint::white})) open_prompt("");
  if (bar.width > 8 * glyph_width) run_timeline(bar, debugging);
}

void CodeEditor::run_timeline(Rect area, DebugSession& debugging) {
  const std::string frame = concat(debugging.session().console().frame());
  const Rect number =
      area.cut_right(std::max(paint::width_of(frame), 5 * glyph_width) + paint::margin);
  paint::write(widgets_.surface(), frame, number.x, number.y + paint::margin, paint::white);
  widgets_.hovers(number, "the frame");
  widgets_.hovers(area, "drag to go through the game's past");

  const Rect track = area.inset(4);
  const debug::History history = debugging.debugger().history();
  const int64_t length = std::max<int64_t>(history.end - history.begin, 1);
  const Mouse& mouse = widgets_.mouse();
  if (mouse.is_down && area.contains(mouse.pressed_at) && debugging.stop() != nullptr) {
    const int64_t step =
        history.begin + std::clamp(mouse.at.x - track.x, 0, track.width) * length / track.width;
    if (step != history.now) debugging.seek(step);
  }
  const auto knob = static_cast<int>((history.now - history.begin) * track.width / length);
  paint::fill_rect(widgets_.surface(), track, paint::grey);
  paint::fill_pill(widgets_.surface(), {track.x + knob - 1, area.y + 1, 3, area.height - 2},
                   paint::yellow);
}

void CodeEditor::mark_debugger(Decorations& marks) const {
  const CodeFile& file = *tabs_.current().file;
  for (const debug::Breakpoint& breakpoint : debug_setup().breakpoints[file.path()]) {
    marks.margin_colors[breakpoint.line - file.first_line()] =
        breakpoint.trigger == debug::Trigger{} ? paint::red : paint::cobalt;
  }
  if (debugged_game() == nullptr || !stop_ || version_at_stop_ != document_.version()) return;
  const std::optional<CodeSpot> spot = tabs_.spot_of(range_of(*stop_));
  if (!spot || spot->file != &file) return;
  marks.line_colors[text().line_of(spot->selection.begin())] = paint::navy;
  marks.statement = spot->selection;
}

}  // namespace cantrip::studio
