#include "studio/prompt/prompt.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/shared/value_text.h"
#include "lang/lexer.h"
#include "machine/addresses.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/prompt/completion.h"
#include "studio/prompt/help.h"

namespace cantrip::studio {
namespace {

using LineKind = Prompt::Line::Kind;

constexpr size_t most_lines = 1000;

// Returns the name that follows `help`, which may be empty, or nothing if the line is code.
std::optional<std::string_view> help_topic(std::string_view line) {
  constexpr std::string_view command = "help";
  if (line != command && !line.starts_with(concat(command, ' '))) return std::nullopt;
  std::string_view topic = trim(line.substr(command.size()));
  if (topic.ends_with("()")) topic.remove_suffix(2);
  if (!std::all_of(topic.begin(), topic.end(), lang::is_name_character)) return std::nullopt;
  return topic;
}

// Strips the print from `?x` and `print(x)`, whose value is meant for the prompt and not for the
// cart's screen.
std::string_view without_print(std::string_view code) {
  constexpr std::string_view call = "print(";
  if (code.starts_with('?')) return code.substr(1);
  if (!code.starts_with(call) || !code.ends_with(')') || code.find(',') != code.npos) return code;
  return code.substr(call.size() - 1);
}

Result<script::SharedProgram> compile_line(console::Console& console,
                                           console::Evaluation::Level level,
                                           std::string_view code) {
  Result<script::SharedProgram> expression = console::Evaluation::compile(
      console, level, session::format_text("return {}", without_print(code)));
  return expression ? expression : console::Evaluation::compile(console, level, std::string(code));
}

std::string place_prefix(const Place& place) {
  return place.file.empty() ? "" : concat(session::file_name_of(place.file), ':', place.line, ": ");
}

std::string screen_memory(console::Console& console) {
  return std::string(
      as_text(console.ram().subspan(machine::addr::screen, screen_size * screen_size / 2)));
}

}  // namespace

struct Prompt::Running {
  Running(console::Console& console, console::Evaluation::Level level,
          const script::SharedProgram& program)
      : screen(screen_memory(console)), evaluation(console, level, program) {}

  std::string screen;  // as it was before the line ran
  console::Evaluation evaluation;
};

Prompt::Prompt(console::Console& console, size_t width) : console_(console), width_(width) {
  say(LineKind::note, "type help for help");
}

Prompt::~Prompt() = default;

bool Prompt::has_cart() const { return console::Inspector(console_).program() != nullptr; }

console::Evaluation::Level Prompt::level() const {
  const bool is_in_function =
      console_.phase() == console::Phase::failed || console_.phase() == console::Phase::stopped;
  return is_in_function ? console::Evaluation::Level(0) : std::nullopt;
}

void Prompt::show_state() {
  if (const std::optional<Error>& error = console_.error()) {
    say_utf8(LineKind::error, place_prefix(error->place) + error->message);
    std::string_view detail = error->detail;
    if (const std::string_view line = take_line(detail); line.find(" | ") != line.npos) {
      say_utf8(LineKind::note, trim(line.substr(line.find('|') + 1)));
    }
  } else if (console_.phase() == console::Phase::stopped) {
    const std::vector<script::StackFrame> frames = console::Inspector(console_).call_stack(1);
    say_utf8(LineKind::note,
             concat(frames.empty() ? "" : place_prefix(frames.front().place()), "stopped"));
  } else {
    return say(LineKind::note, console_.ended()
                                   ? "the cart has ended"
                                   : session::format_text("frame {}", console_.frame()));
  }
  show_locals();
}

void Prompt::show_locals() {
  for (const script::Variable& local : console::Evaluation::variables_at(console_, level())) {
    const size_t room = width_ - std::min(local.name.size() + 1, width_ / 2);
    say(LineKind::result, concat(local.name, '=', devtools::describe_briefly(local.get(), room)));
  }
}

void Prompt::show_calls() {
  constexpr size_t most_calls = 20;
  for (const script::StackFrame& frame : console::Inspector(console_).call_stack(most_calls)) {
    say_utf8(LineKind::result,
             place_prefix(frame.place()) +
                 (frame.is_top_level() ? "top level" : p8scii_to_utf8(frame.function().name)));
  }
}

void Prompt::complete() {
  const std::string_view typed = std::string_view(editor_.text()).substr(0, editor_.cursor());
  size_t begin = typed.size();
  while (begin > 0 && lang::is_name_character(typed[begin - 1])) --begin;
  const std::string start(typed.substr(begin));
  size_t first = begin;
  while (first > 0 && (lang::is_name_character(typed[first - 1]) || typed[first - 1] == ':' ||
                       (typed[first - 1] == '.' && !typed.substr(0, first).ends_with("..")))) {
    --first;
  }

  std::vector<std::string> names =
      names_after(console_, level(), typed.substr(first, begin - first));
  std::erase_if(names, [&](const std::string& name) { return !name.starts_with(start); });
  if (names.empty()) return;
  const std::string& low = names.front();
  const std::string& high = names.back();
  const std::string common(low.begin(),
                           std::mismatch(low.begin(), low.end(), high.begin(), high.end()).first);
  if (common != start || names.size() == 1) return editor_.type(common.substr(start.size()));
  std::string list;
  for (const std::string& name : names) list += name + ' ';
  say(LineKind::note, list);
}

Prompt::NextAction Prompt::enter() {
  const std::string line(trim(editor_.take()));
  if (line.empty()) return {};
  say(LineKind::typed, "> " + line);
  if (line == "resume") return {.resume = unblock()};
  if (line == "." || line == "step") return step("1");
  if (line.starts_with("step ") && is_digit(line.back()) && line.find('=') == line.npos) {
    return step(trim(std::string_view(line).substr(line.find(' '))));
  }
  if (const std::optional<std::string_view> topic = help_topic(line)) {
    say_utf8(LineKind::note, prompt_help(p8scii_to_utf8(*topic), width_));
  } else if (line == "locals") {
    show_locals();
  } else if (line == "where") {
    show_calls();
  } else if (line == "clear") {
    lines_.clear();
  } else {
    return run(line);
  }
  return {};
}

Prompt::NextAction Prompt::step(std::string_view count) {
  constexpr int most_frames = 10'000;
  const int64_t frames = parse_integer(count).value_or(0);
  if (frames < 1 || frames > most_frames) {
    say(LineKind::error, session::format_text("step takes 1 to {} frames", most_frames));
    return {};
  }
  return {.frames = unblock() ? static_cast<int>(frames) : 0};
}

bool Prompt::unblock() {
  console_.resume();
  if (!console_.ended() || console::Inspector(console_).abandon_callback()) return true;
  say(LineKind::note, "the cart cannot go on; run() starts it again");
  return false;
}

Prompt::NextAction Prompt::run(std::string_view code) {
  const Result<script::SharedProgram> program = compile_line(console_, level(), code);
  if (!program) {
    say_utf8(LineKind::error, program.error().message);
    return {};
  }
  running_ = std::make_unique<Running>(console_, level(), *program);
  return continue_line();
}

Prompt::NextAction Prompt::continue_line() {
  const console::Inspector inspector(console_);
  int64_t cycles = inspector.frame_budget();
  const console::ToolScript::State state = running_->evaluation.run(cycles);
  if (running_->evaluation.has_restarted_cart()) {
    running_.reset();
    return {.resume = true};
  }
  if (state != console::ToolScript::State::finished &&
      state != console::ToolScript::State::failed) {
    return {};
  }

  if (running_->screen != screen_memory(console_)) inspector.show_screen();
  if (state == console::ToolScript::State::finished) {
    show_results();
  } else {
    const Error& error = running_->evaluation.error();
    say_utf8(LineKind::error, place_prefix(error.place) + error.message);
  }
  running_.reset();
  return {};
}

void Prompt::show_results() {
  size_t shown = 0;
  for (const lua::Value value : running_->evaluation.results()) {
    const std::vector<std::string> lines = devtools::describe_value(value, width_);
    if ((shown += lines.size()) > most_lines) break;
    for (const std::string& line : lines) say(LineKind::result, line);
  }
}

void Prompt::interrupt() {
  if (std::exchange(running_, nullptr)) say(LineKind::note, "interrupted");
}

void Prompt::say(Line::Kind kind, std::string text) {
  lines_.push_back({kind, std::move(text)});
  if (lines_.size() > most_lines) lines_.pop_front();
}

void Prompt::say_utf8(Line::Kind kind, std::string_view text) {
  while (!text.empty()) say(kind, utf8_to_p8scii(to_lower(take_line(text))));
}

}  // namespace cantrip::studio
