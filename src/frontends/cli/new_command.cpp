#include "base/concat.h"
#include "devtools/writing/new_project.h"
#include "frontends/cli/command.h"
#include "os/paths.h"
#include "os/process.h"
#include "os/terminal.h"

namespace cantrip {
namespace {

Exit create(const Arguments& arguments) {
  const std::string folder = arguments.text("NAME");
  const Result<std::string> cart =
      create_project(folder, arguments.has("--template") ? arguments.text("--template") : "blank");
  if (!cart) return conclude(cart.error());
  write_output(concat("Made ", *cart, ". Its code is in ", join_path(folder, "main.lua"), ".\n",
                      "  Play it:  cantrip run --watch ", shell_quoted(*cart), '\n',
                      "  Draw it:  cantrip edit ", shell_quoted(*cart), '\n',
                      "  Test it:  cantrip test ", shell_quoted(folder), '\n'));
  return Exit::success;
}

}  // namespace

Command new_command() {
  return {
      "new",
      "Start a cart, with a test and a set-up for the Lua language server",
      {
          {"NAME", "The folder to make, which also names the cart. It may exist if it is empty"},
          {"--template KIND", "blank (the default) or platformer"},
      },
      create};
}

}  // namespace cantrip
