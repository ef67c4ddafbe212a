#pragma once

#include "base/result.h"
#include "frontends/cli/description.h"
#include "session/platform/platform.h"

namespace cantrip::console {
struct Bundle;
}  // namespace cantrip::console

// A command is a file NAME_command.cpp that defines `Command NAME_command()`, and a line in
// commands.def.
namespace cantrip::cli {

std::vector<Command> all_commands();
// Carries out the command `run`. CART is a file, or is in the exported `game` if there is one.
Exit run_cart(const session::Platform& platform, const Arguments& arguments,
              const console::Bundle* game);

Exit exit_for(const Status& status);
// Reports an error on standard error, and gives the exit status that goes with it.
Exit conclude(const session::Platform& platform, const Status& status);

// Every command that reads a cart takes this.
inline constexpr Option root_option{
    "--root DIR",
    "How far the cart may read. Default: its git work tree, the working directory or its folder"};

// Every command that replaces a cart takes this, unless it has a --data-dir with more uses.
inline constexpr Option backups_option{
    "--data-dir DIR", "Where the backup of a replaced file goes. Default: the usual place"};

}  // namespace cantrip::cli
