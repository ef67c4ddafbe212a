#include "frontends/cli/shell_files.h"

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::cli {
namespace {

// One spelling of an option: "-o,--output FILE" has two.
struct Flag {
  std::string name;
  std::string value;  // empty if it takes none
  std::string_view help;
};

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags;
  for (const Option& option : command.options) {
    if (!option.usage.starts_with('-')) continue;
    const std::string_view names = option.usage.substr(0, option.usage.find(' '));
    const std::string value(trim(option.usage.substr(names.size())));
    const std::string lines = replace_all(names, ",", "\n");
    for (std::string_view rest = lines; !rest.empty();) {
      flags.push_back({std::string(take_line(rest)), value, option.help});
    }
  }
  flags.push_back({"--help", "", "Show the options"});
  return flags;
}

std::string single_quoted(std::string_view text) {
  return concat('\'', replace_all(text, "'", "'\\''"), '\'');
}

// The zero-width \& keeps a line that starts with a dot from being read as a request.
std::string roff(std::string_view text) {
  const std::string escaped = replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
  return concat("\\&", replace_all(escaped, "\n", "\n.br\n\\&"), '\n');
}

std::string man_section(const Command& command) {
  std::string heading = session::format_text("cantrip {}", command.name);
  std::string options;
  for (const Option& option : command.options) {
    if (!option.usage.starts_with('-')) heading += concat(' ', option.usage);
    options += session::format_text(".TP\n.B {}{}", roff(replace_all(option.usage, ",", ", ")),
                                    roff(option.help));
  }
  return session::format_text(".SS {}{}{}{}", roff(heading), roff(concat(command.summary, '.')),
                              options,
                              command.notes.empty() ? "" : ".PP\n" + roff(trim(command.notes)));
}

}  // namespace

std::string man_page(const std::vector<Command>& commands) {
  std::string page = R"(.TH CANTRIP 1 "" cantrip
.SH NAME
cantrip \- a fantasy console that runs PICO\-8 carts
.SH SYNOPSIS
.B cantrip
.RI [ CART ]
.br
.B cantrip
.IR COMMAND " [" ARGUMENT ...]
.SH DESCRIPTION
With a cart alone, cantrip plays it. With nothing, or a folder, it opens the library of carts.
.SH COMMANDS
)";
  for (const Command& command : commands) page += man_section(command);
  return page + R"(.SH EXIT STATUS
0 for success; 1 if the cart or a test failed; 2 for bad usage, or a file that cannot be used.
.SH SEE ALSO
The manual, which is installed in share/doc/cantrip.
)";
}

std::string bash_completions(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  std::string bare;  // `cantrip CART` is `cantrip run CART`
  for (const Command& command : commands) {
    std::string flags;
    for (const Flag& flag : flags_of(command)) flags += flag.name + ' ';
    names += concat(command.name, ' ');
    cases += session::format_text("    {}) flags='{}' ;;\n", command.name, trim(flags));
    if (command.name == "run") bare = flags;
  }
  return concat(R"(_cantrip() {
  local word=${COMP_WORDS[COMP_CWORD]} flags
  case ${COMP_WORDS[1]} in
)",
                cases, "    *) flags='", bare, R"(--version' ;;
  esac
  if [[ $word == -* ]]; then
    COMPREPLY=($(compgen -W "$flags" -- "$word"))
  elif ((COMP_CWORD == 1)); then
    local IFS=$'\n'
    COMPREPLY=($(IFS=' ' compgen -W ')",
                trim(names), R"(' -- "$word"; compgen -f -- "$word"))
  fi
}
complete -o default -o filenames -F _cantrip cantrip
)");
}

std::string zsh_completions(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  std::string bare;
  for (const Command& command : commands) {
    std::string call = "_arguments";
    for (const Flag& flag : flags_of(command)) {
      const std::string help = replace_all(flag.help, "]", "\\]");
      const std::string value = flag.value.empty() ? "" : ":value:_files";
      call += " \\\n    " + single_quoted(concat(flag.name, '[', help, ']', value));
    }
    call += " \\\n    '*:file:_files' ;;\n";
    names += concat("  ", single_quoted(concat(command.name, ':', command.summary)), '\n');
    cases += concat("  ", command.name, ") ", call);
    if (command.name == "run") bare = "  *) " + call;
  }
  return concat("#compdef cantrip\nlocal -a subcommands=(\n", names, R"()
if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
  _describe command subcommands
  _files
  return
fi
case $words[2] in
)",
                cases, bare, "esac\n");
}

std::string fish_completions(const std::vector<Command>& commands) {
  std::string lines;
  for (const Command& command : commands) {
    lines += session::format_text("complete -c cantrip -n __fish_use_subcommand -a {} -d {}\n",
                                  command.name, single_quoted(command.summary));
    for (const Flag& flag : flags_of(command)) {
      const std::string name =
          flag.name.starts_with("--") ? "-l " + flag.name.substr(2) : "-s " + flag.name.substr(1);
      lines += session::format_text(
          "complete -c cantrip -n '__fish_seen_subcommand_from {}' {}{} -d {}\n", command.name,
          name, flag.value.empty() ? "" : " -r", single_quoted(flag.help));
    }
  }
  return lines;
}

}  // namespace cantrip::cli
