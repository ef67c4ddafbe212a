#include "base/concat.h"
#include "base/suggest.h"
#include "base/text.h"
#include "devtools/writing/api_reference.h"
#include "frontends/cli/command.h"
#include "frontends/cli/parser.h"
#include "session/format_text.h"

namespace cantrip::cli {
namespace {

Result<std::string> help_on(const std::string& name) {
  std::vector<std::string> known;
  std::string text = devtools::callback_entry(name);
  for (const Command& command : all_commands()) {
    known.emplace_back(command.name);
    if (command.name != name) continue;
    const Result<Arguments> shown = parse_arguments("cantrip " + name, command, {"--help"});
    if (!shown) return shown.error();
    text = shown->text("--help");
  }
  // A few names, such as `run`, are both a command and a function.
  if (const api::ApiFunction* function = api::find_api(name)) {
    text += concat(text.empty() ? "" : "\nIn a cart:\n\n", devtools::help_entry(*function));
  }
  if (!text.empty()) return text;

  for (const api::ApiFunction& function : api::api_globals()) known.emplace_back(function.name);
  const std::optional<std::string> closest = closest_name(name, known);
  return Error{{},
               session::format_text("there is no function or command {}; {}", excerpt(name),
                                    closest ? session::format_text("did you mean '{}'?", *closest)
                                            : "`cantrip help` lists the functions")};
}

Result<std::string> help_text(const Arguments& arguments) {
  if (arguments.has("--markdown")) return devtools::markdown_reference();
  if (arguments.has("--definitions")) return devtools::language_server_definitions();
  if (arguments.has("NAME")) return help_on(arguments.text("NAME"));
  return devtools::help_index() +
         "\n`cantrip help NAME` explains a function. `cantrip --help` lists the commands.\n";
}

Exit help(const session::Platform& platform, const Arguments& arguments) {
  const Result<std::string> text = help_text(arguments);
  if (!text) return conclude(platform, text.error());
  platform.terminal.write_output(*text);
  return Exit::success;
}

}  // namespace

Command help_command() {
  return {"help",
          "Explain a function that carts can call, or a command",
          {
              {"[NAME]", "Such as spr. Without it, the functions are listed"},
              {"--markdown", "Write the whole API reference"},
              {"--definitions", "Write the API as annotations for the Lua language server"},
          },
          help};
}

}  // namespace cantrip::cli
