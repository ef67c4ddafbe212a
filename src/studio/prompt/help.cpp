#include "studio/prompt/help.h"

#include <vector>

#include "api/api.h"
#include "base/concat.h"
#include "base/suggest.h"
#include "base/text.h"
#include "devtools/writing/api_reference.h"
#include "session/format_text.h"

namespace cantrip::studio {
namespace {

constexpr std::string_view prompt_commands =
    "type an expression to see it,\n"
    "or a statement to run it.\n"
    "step [n] or .  run a frame\n"
    "resume or esc  go on\n"
    "help debug  go back in time\n"
    "help spr  explain a function\n"
    "help api  list them all\n"
    "locals  where  clear\n"
    "tab completes; up: history\n"
    "page up, page down: scroll";

constexpr std::string_view debugging_commands =
    "over  in  out  run a statement\n"
    "back [over|in|out|step] [n]\n"
    "back all  to a breakpoint\n"
    "break 12 [if x>3] [hits 5]\n"
    "break main.lua:12 log x={x}\n"
    "break overflow  (then: allow)\n"
    "break coroutine  at its error\n"
    "unbreak [12]\n"
    "watch x  unwatch [x]\n"
    "who changed x  who changes x\n"
    "who drew 64,20  or click it\n"
    "where  call 2  see its locals";

// Breaks each line of `text` at its spaces. A word that is too long stays whole.
std::string broken_at_spaces(std::string_view text, size_t width) {
  std::string lines;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    while (line.size() > width) {
      size_t space = line.rfind(' ', width);
      if (space == line.npos) space = line.find(' ');
      if (space == line.npos) break;
      lines += concat(line.substr(0, space), '\n');
      line.remove_prefix(space + 1);
    }
    lines += concat(line, '\n');
  }
  return lines;
}

std::string help_text(std::string_view topic) {
  if (topic.empty()) return std::string(prompt_commands);
  if (topic == "debug") return std::string(debugging_commands);
  if (const api::ApiFunction* function = api::find_api(topic)) {
    std::string text;
    for (const std::string_view form : function->forms()) text += concat(topic, '(', form, ")\n");
    return concat(text, function->help, "\nexample:\n", function->example);
  }
  if (const std::string_view help = devtools::callback_help(topic); !help.empty()) {
    return concat("function ", topic, "()\n", help);
  }
  if (topic == "api") return replace_all(devtools::help_index(), "\n  ", " ");

  std::vector<std::string> known(api::callback_names.begin(), api::callback_names.end());
  for (const api::ApiFunction& function : api::api_globals()) known.emplace_back(function.name);
  const std::optional<std::string> meant = closest_name(topic, known);
  return session::format_text(
      "no help on '{}'; {}", topic,
      meant ? concat("did you mean '", *meant, "'?") : std::string("help api lists the functions"));
}

}  // namespace

std::string prompt_help(std::string_view topic, size_t width) {
  return broken_at_spaces(help_text(topic), width);
}

}  // namespace cantrip::studio
