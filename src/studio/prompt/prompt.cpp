#include "studio/prompt/prompt.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "console/inspector.h"
#include "lang/lexer.h"
#include "studio/prompt/completion.h"
#include "studio/prompt/help.h"

namespace cantrip::studio {
namespace {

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

}  // namespace

Prompt::Prompt(DebugSession& session, size_t width) : session_(session) {
  set_width(width);
  show_note("type help for help");
}

void Prompt::set_width(size_t width) {
  width_ = width;
  commands_.set_width(width);
}

bool Prompt::has_cart() const {
  return console::Inspector(session_.session().console()).program() != nullptr;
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

  const debug::FrameId frame = session_.frame();
  const bool is_in_call = frame.thread == debug::main_thread && session_.location();
  std::vector<std::string> names =
      names_after(session_.session().console(),
                  is_in_call ? console::Evaluation::Level(frame.level) : std::nullopt,
                  typed.substr(first, begin - first));
  std::erase_if(names, [&](const std::string& name) { return !name.starts_with(start); });
  if (names.empty()) return;
  const std::string& low = names.front();
  const std::string& high = names.back();
  const std::string common(low.begin(),
                           std::mismatch(low.begin(), low.end(), high.begin(), high.end()).first);
  if (common != start || names.size() == 1) return editor_.type(common.substr(start.size()));
  std::string list;
  for (const std::string& name : names) list += name + ' ';
  transcript_.add(Transcript::Kind::note, list);
}

void Prompt::enter() {
  const std::string glyphs(trim(editor_.take()));
  if (glyphs.empty()) return;
  transcript_.add(Transcript::Kind::typed, "> " + glyphs);
  const std::string line = p8scii_to_utf8(glyphs);
  if (line == "resume") {
    wants_resume_ = unblock();
  } else if (line == "clear") {
    transcript_.clear();
  } else if (const std::optional<std::string_view> topic = help_topic(line)) {
    show_note(prompt_help(*topic, width_));
  } else if (!commands_.run(line)) {
    run(line);
  }
}

void Prompt::run(std::string_view code) {
  is_running_line_ = true;
  session_.debugger().execute(without_print(code), session_.frame(), width_);
  take_outcome();
}

void Prompt::work() {
  if (is_busy()) session_.step();
  if (is_running_line_) take_outcome();
}

void Prompt::take_outcome() {
  const std::optional<Result<debug::Outcome>> outcome = session_.debugger().take_outcome();
  if (!outcome) return;
  is_running_line_ = false;
  session_.note_change();
  if (!*outcome) {
    const Place& place = outcome->error().place;
    const std::string prefix =
        place.file.empty() ? "" : describe_location({place.file, place.line}) + ": ";
    return transcript_.say(Transcript::Kind::error, prefix + outcome->error().message);
  }
  const std::vector<std::string>& lines = (*outcome)->lines;
  for (size_t i = 0; i < std::min(lines.size(), Transcript::most_lines); ++i) {
    transcript_.show(lines[i]);
  }
  wants_resume_ = (*outcome)->has_restarted_cart;
}

void Prompt::interrupt() {
  if (!is_busy()) return;
  session_.pause();
  if (!std::exchange(is_running_line_, false)) return;
  std::ignore = session_.debugger().take_outcome();
  session_.note_change();
  show_note("interrupted");
}

}  // namespace cantrip::studio
