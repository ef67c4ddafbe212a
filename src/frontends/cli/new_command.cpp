#include "devtools/writing/new_project.h"
#include "frontends/cli/command.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::cli {
namespace {

Exit create(const session::Platform& platform, const Arguments& arguments) {
  const std::string folder = arguments.text("NAME");
  const Result<std::string> cart = devtools::create_project(
      platform.fs, folder, arguments.has("--template") ? arguments.text("--template") : "blank");
  if (!cart) return conclude(platform, cart.error());
  platform.terminal.write_output(session::format_text(
      "Made {}. Its code is in {}.\n"
      "  Play it:  cantrip run --watch {}\n"
      "  Draw it:  cantrip edit {}\n"
      "  Test it:  cantrip test {}\n",
      *cart, session::join_path(folder, "main.lua"), platform.tasks.shell_quoted(*cart),
      platform.tasks.shell_quoted(*cart), platform.tasks.shell_quoted(folder)));
  return Exit::success;
}

}  // namespace

Command new_command() {
  return {
      "new",
      "Start a cart, with its code and a first test",
      {
          {"NAME", "The folder to make, which also names the cart. It may exist if it is empty"},
          {"--template KIND", "blank (the default) or platformer"},
      },
      create};
}

}  // namespace cantrip::cli
