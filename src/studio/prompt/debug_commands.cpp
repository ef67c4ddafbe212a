#include "studio/prompt/debug_commands.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "lang/lexer.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

constexpr auto named_moves = std::to_array<std::pair<std::string_view, debug::Move>>({
    {"over", debug::Move::over},
    {"in", debug::Move::in},
    {"out", debug::Move::out},
    {"step", debug::Move::frame},
    {".", debug::Move::frame},
    {"all", debug::Move::run},
});

std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words = trim(words.substr(word.size()));
  return word;
}

// After a variable's name, code goes on with an operator or a bracket, and a command with a word.
bool could_follow_command(std::string_view words) {
  return words.empty() || lang::is_name_character(words[0]) ||
         std::string_view("@#$").find(words[0]) != std::string_view::npos;
}

}  // namespace

bool DebugCommands::run(std::string_view line) {
  std::string_view words = line;
  const std::string_view word = take_word(words);
  if (!could_follow_command(words)) return false;
  const auto is_word = [&](const auto& named) { return named.first == word; };
  if (word != "all" && std::any_of(named_moves.begin(), named_moves.end(), is_word)) {
    move(line, debug::Direction::forwards);
  } else if (word == "back") {
    move(words.empty() || is_digit(words[0]) ? concat("over ", words) : std::string(words),
         debug::Direction::backwards);
  } else if (word == "break") {
    set_breakpoint(words);
  } else if (word == "unbreak") {
    remove_breakpoint(words);
  } else if (word == "watch") {
    watch(words);
  } else if (word == "unwatch") {
    unwatch(words);
  } else if (word == "who") {
    find_writer(words);
  } else if (word == "call") {
    choose_call(words);
  } else if (line == "allow") {
    allow_overflow();
  } else if (line == "locals") {
    show_locals();
  } else if (line == "where") {
    show_calls();
  } else {
    return false;
  }
  session_.note_change();
  return true;
}

void DebugCommands::move(std::string_view words, debug::Direction direction) {
  constexpr int most_times = 10'000;
  const std::string_view name = take_word(words);
  const auto* named = std::find_if(named_moves.begin(), named_moves.end(),
                                   [&](const auto& each) { return each.first == name; });
  if (named == named_moves.end()) return complain("after back comes over, in, out, step or all");
  const int64_t times = words.empty() ? 1 : parse_integer(words).value_or(0);
  if (times < 1 || times > most_times) {
    return complain(session::format_text("{} takes a count from 1 to {}", name, most_times));
  }
  if (direction == debug::Direction::backwards || unblock()) {
    session_.go(named->second, direction, static_cast<int>(times));
  }
}

bool DebugCommands::unblock() {
  if (!session_.is_over() || session_.debugger().skip_error()) return true;
  note("the cart cannot go on; run() starts it again");
  return false;
}

// Takes "12" or "main.lua:12". With no name, the file is that of the chosen call, or else the cart.
std::optional<Place> DebugCommands::take_place(std::string_view& words) {
  const size_t digits = std::min(words.find_first_not_of("0123456789"), words.size());
  const bool has_name = digits < words.size() && words[digits] != ' ';
  const size_t colon = has_name ? words.find(':') : std::string_view::npos;
  const std::string name = to_lower(has_name ? words.substr(0, colon) : "");
  if (colon != std::string_view::npos) words.remove_prefix(colon + 1);
  const int64_t line = parse_integer(take_word(words)).value_or(0);
  if (line < 1 || line > INT32_MAX) {
    complain("name a line, such as 12 or main.lua:12");
    return std::nullopt;
  }

  const cart::Cart& cart = session_.session().console().cart();
  const std::optional<debug::Location> here = session_.location();
  std::string file = has_name ? "" : here ? here->file : cart.name;
  for (const Source::Origin& origin : cart.source.origins) {
    if (to_lower(session::file_name_of(origin.place.file)) == name) file = origin.place.file;
  }
  if (file.empty()) {
    complain(session::format_text("the cart has no code from {}", name));
    return std::nullopt;
  }
  return Place{session_.session().platform().fs.real_path(file), static_cast<int>(line)};
}

void DebugCommands::set_breakpoint(std::string_view words) {
  if (words.empty()) return list_breakpoints();
  if (switch_filter(words, true)) return;
  const std::optional<Place> place = take_place(words);
  if (!place) return;
  const std::optional<debug::Trigger> trigger = parse_trigger(words);
  if (!trigger) return complain("after the line may come: if x>3 hits 5 log x is {x}");
  session_.setup().set_breakpoint(place->file, {.line = place->line, .trigger = *trigger});
  list_breakpoints();
}

void DebugCommands::remove_breakpoint(std::string_view words) {
  if (switch_filter(words, false)) return;
  if (words.empty()) {
    for (auto& [file, breakpoints] : session_.setup().breakpoints) breakpoints.clear();
  } else if (const std::optional<Place> place = take_place(words)) {
    session_.setup().remove_breakpoint(place->file, place->line);
  }
  list_breakpoints();
}

bool DebugCommands::switch_filter(std::string_view words, bool on) {
  debug::Filters& filters = session_.setup().filters;
  if (words != "overflow" && words != "coroutine") return false;
  (words == "overflow" ? filters.overflows : filters.caught_errors) = on;
  list_breakpoints();
  return true;
}

void DebugCommands::list_breakpoints() {
  const DebugSetup& setup = session_.setup();
  if (setup.is_idle()) note("there are no breakpoints");
  if (setup.filters.overflows) note("stops at an overflow");
  if (setup.filters.caught_errors) note("stops at an error in a coroutine");
  for (const auto& [file, breakpoints] : setup.breakpoints) {
    const std::vector<debug::BreakpointStatus> statuses = session_.debugger().breakpoints(file);
    for (size_t i = 0; i < breakpoints.size(); ++i) {
      transcript_.show(trim(concat(describe_location({file, breakpoints[i].line}), ' ',
                                   describe_trigger(breakpoints[i].trigger))));
      if (i < statuses.size()) complain(statuses[i].problem);
    }
  }
}

void DebugCommands::allow_overflow() {
  const debug::Stop* stop = session_.stop();
  if (stop == nullptr || stop->reason != debug::Stop::Reason::overflow || !stop->location) {
    return complain("allow is for when an overflow has stopped the cart");
  }
  session_.debugger().allow_overflow(stop->location->file, stop->location->line);
  note(session::format_text("{} may overflow", describe_location(*stop->location)));
}

void DebugCommands::watch(std::string_view expression) {
  std::vector<std::string>& watches = session_.setup().watches;
  if (!expression.empty() &&
      std::find(watches.begin(), watches.end(), expression) == watches.end()) {
    watches.emplace_back(expression);
  }
  if (watches.empty()) note("there are no watches; try watch player.x");
  show_watches();
}

void DebugCommands::unwatch(std::string_view expression) {
  std::erase_if(session_.setup().watches, [&](const std::string& watch) {
    return expression.empty() || watch == expression;
  });
  show_watches();
}

void DebugCommands::find_writer(std::string_view words) {
  const std::string_view verb = take_word(words);
  if (verb == "drew") {
    const size_t comma = std::min(words.find(','), words.size());
    const int64_t x = parse_integer(trim(words.substr(0, comma))).value_or(-1);
    const int64_t y =
        parse_integer(trim(words.substr(std::min(comma + 1, words.size())))).value_or(-1);
    if (std::min(x, y) < 0 || std::max(x, y) >= screen_size) {
      return complain("name a pixel, as in who drew 64,20");
    }
    return session_.find_pixel({static_cast<int>(x), static_cast<int>(y)});
  }
  if ((verb != "changed" && verb != "changes") || words.empty()) {
    return complain("ask who changed x, who changes x, or who drew 64,20");
  }
  const Result<debug::Target> target = session_.debugger().target_of(words, session_.frame());
  if (!target) return complain(target.error().message);
  session_.find_write(*target,
                      verb == "changed" ? debug::Direction::backwards : debug::Direction::forwards);
}

// Returns the calls that are under way, and then those of the coroutines that wait.
std::vector<debug::Frame> DebugCommands::every_call() {
  constexpr size_t most_in_a_thread = 20;
  std::vector<debug::Frame> calls;
  for (const debug::Thread& thread : session_.debugger().threads()) {
    for (debug::Frame& frame : session_.debugger().stack(thread.id, most_in_a_thread)) {
      calls.push_back(std::move(frame));
    }
  }
  return calls;
}

void DebugCommands::show_calls() {
  int number = 0;
  for (const debug::Frame& call : every_call()) {
    if (call.id.thread != debug::main_thread && call.id.level == 0) note("a coroutine waits in:");
    transcript_.say(Transcript::Kind::result,
                    concat(++number, ' ', describe_location(call.location), ": ", call.name));
  }
  if (number == 0) note("no function is running");
}

void DebugCommands::choose_call(std::string_view number) {
  const std::vector<debug::Frame> calls = every_call();
  const int64_t index = parse_integer(number).value_or(0) - 1;
  if (index < 0 || index >= std::ssize(calls)) {
    return complain("call takes a number that where lists");
  }
  const debug::Frame& call = calls[static_cast<size_t>(index)];
  session_.choose(call.id);
  note(concat(describe_location(call.location), ": ", call.name));
  show_line();
  show_locals();
}

void DebugCommands::show_state() {
  const debug::Stop* stop = session_.stop();
  if (stop == nullptr) return;
  if (const std::optional<Error>& error = session_.session().console().error()) {
    const Place& place = error->place;
    complain(place.file.empty()
                 ? error->message
                 : concat(describe_location({place.file, place.line}), ": ", error->message));
  } else {
    note(stop->location ? concat(describe_location(*stop->location), ": ", session_.describe_stop())
                        : session_.describe_stop());
  }
  show_line();
  show_watches();
  show_locals();
}

void DebugCommands::show_line() {
  if (const std::string code = session_.line_of_code(); !code.empty()) note(code);
}

void DebugCommands::show_watches() {
  for (const std::string& watch : session_.setup().watches) {
    const Result<debug::Variable> value = session_.debugger().evaluate(watch, session_.frame());
    show_variable(watch, value ? value->value : "?");
  }
}

void DebugCommands::show_locals() {
  for (const debug::Scope& scope : session_.debugger().scopes(session_.frame())) {
    if (scope.name != "Locals" && scope.name != "Upvalues") continue;
    for (const debug::Variable& local : session_.debugger().variables(scope.variables)) {
      show_variable(local.name, local.value);
    }
  }
}

// Each variable keeps to about one row.
void DebugCommands::show_variable(std::string_view name, std::string_view value) {
  const size_t room = width_ - std::min(name.size() + 1, width_ / 2);
  std::string glyphs = utf8_to_p8scii(value);
  if (glyphs.size() > room) glyphs.replace(room - std::min<size_t>(room, 2), glyphs.size(), "..");
  transcript_.add(Transcript::Kind::result, concat(utf8_to_p8scii(name), '=', glyphs));
}

}  // namespace cantrip::studio
