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
  const std::string code = session::join_path(folder, "main.lua");
  if (platform.fs.kind(code) == session::FileKind::missing) {
    platform.terminal.write_output(session::format_text("Made {}.\n  Edit it:  cantrip edit {}\n",
                                                        *cart, platform.tasks.shell_quoted(*cart)));
    return Exit::success;
  }
  platform.terminal.write_output(session::format_text(
      "Made {}. Its code is in {}.\n"
      "  Play it:  cantrip run --watch {}\n"
      "  Draw it:  cantrip edit {}\n"
      "  Test it:  cantrip test {}\n",
      *cart, code, platform.tasks.shell_quoted(*cart), platform.tasks.shell_quoted(*cart),
      platform.tasks.shell_quoted(folder)));
  return Exit::success;
}

}  // namespace

Command new_command() {
  return {
      "new",
      "Start a cart, with its code and a first test",
      {
          {"NAME", "The folder to make, which also names the cart. It may exist if it is empty"},
          {"--template KIND",
           "blank (the default), platformer, or starter, a tiny game in one file"},
      },
      create};
}

}  // namespace cantrip::cli
