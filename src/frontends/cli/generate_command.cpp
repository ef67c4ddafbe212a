#include "base/text.h"
#include "frontends/cli/command.h"
#include "frontends/cli/shell_files.h"
#include "session/format_text.h"

namespace cantrip::cli {
namespace {

Exit generate(const session::Platform& platform, const Arguments& arguments) {
  const std::string kind = arguments.text("KIND");
  const auto write = kind == "man"    ? man_page
                     : kind == "bash" ? bash_completions
                     : kind == "zsh"  ? zsh_completions
                     : kind == "fish" ? fish_completions
                                      : nullptr;
  if (write == nullptr) {
    return conclude(
        platform,
        Error{{}, session::format_text("{} is not man, bash, zsh or fish", excerpt(kind))});
  }
  platform.terminal.write_output(write(all_commands()));
  return Exit::success;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "Print the man page, or a shell's completions",
          {{"KIND", "man, bash, zsh or fish"}},
          generate};
}

}  // namespace cantrip::cli
