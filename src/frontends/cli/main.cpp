#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/suggest.h"
#include "devtools/export/executable.h"
#include "devtools/export/player.h"
#include "frontends/cli/command.h"
#include "frontends/cli/parser.h"
#include "frontends/cli/pico8_flags.h"
#include "os/native.h"
#include "os/native_platform.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::cli {

#define COMMAND(name) Command name##_command();
#include "frontends/cli/commands.def"
#undef COMMAND

std::vector<Command> all_commands() {
  return {
#define COMMAND(name) name##_command(),
#include "frontends/cli/commands.def"
#undef COMMAND
  };
}

namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "cantrip is a fantasy console that runs PICO-8 carts.\n\n"
      "Usage: cantrip [CART]            play a cart, or browse for one\n"
      "       cantrip COMMAND ...\n"
      "       cantrip COMMAND --help    show a command's options\n"
      "       cantrip --version\n\nCommands:\n";
  for (const Command& command : commands) {
    std::string name(command.name);
    name.resize(10, ' ');
    text += concat("  ", name, command.summary, "\n");
  }
  return text +
         "\nExit status: 0 success, 1 the cart or a test failed, 2 bad usage or a bad file.\n";
}

Exit show(const session::Platform& platform, const std::string& text) {
  platform.terminal.write_output(text);
  return Exit::success;
}

// A mistyped command looks like a cart with no extension, except that no such file exists.
bool is_mistyped_command(session::FileSystem& fs, const std::string& word) {
  return !word.empty() && !word.starts_with('-') &&
         word.find_first_of("./\\") == std::string::npos &&
         fs.kind(word) == session::FileKind::missing;
}

Error unknown_command(const std::string& word, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.emplace_back(command.name);
  const std::optional<std::string> close = closest_name(word, names);
  return {{word},
          close ? session::format_text("no such command or file; did you mean '{}'?", *close)
                : "no such command or file; `cantrip --help` lists the commands"};
}

// Runs an exported game as `cantrip run` would, without the options that name or reach a cart's
// files.
Exit play_game(const session::Platform& platform, const console::Bundle& game,
               const std::vector<std::string>& words) {
  Command command = run_command();
  std::erase_if(command.options, [](const Option& option) {
    constexpr std::array names = {"[CART]",   "--assets",      "--sprites", "--map",   "--watch",
                                  "--reload", "--write-carts", "--script",  "--export"};
    return std::count(names.begin(), names.end(), option.usage.substr(0, option.usage.find(' '))) >
           0;
  });
  const std::string name = session::file_name_of(platform.fs.real_path(platform.program_path));
  command.summary = devtools::game_summary;
  Result<Arguments> arguments =
      parse_arguments(name, command, translate_pico8_flags(platform, command, words));
  if (!arguments) return conclude(platform, arguments.error());
  arguments->set("CART", {game.carts.front()});
  return arguments->has("--help") ? show(platform, arguments->text("--help"))
                                  : run_cart(platform, *arguments, &game);
}

Exit dispatch(const session::Platform& platform, std::vector<std::string> words) {
  const Result<std::optional<console::Bundle>> game = devtools::attached_bundle(
      platform.fs, platform.program_path,
      [&](size_t size) { return os::NativeFileSystem::read_end(platform.program_path, size); });
  if (!game) return conclude(platform, game.error());
  if (*game) return play_game(platform, **game, words);

  const std::vector<Command> commands = all_commands();
  const auto named = [&commands](std::string_view name) {
    return std::find_if(commands.begin(), commands.end(),
                        [name](const Command& command) { return command.name == name; });
  };
  const std::string first = words.empty() ? "" : words.front();
  if (first == "--help" || first == "-help" || first == "-h") {
    return show(platform, overview(commands));
  }
  if (first == "--version" || first == "-version") {
    return show(platform, "cantrip " CANTRIP_VERSION "\n");
  }

  auto command = named(first);
  if (command != commands.end()) {
    words.erase(words.begin());
  } else if (!is_mistyped_command(platform.fs, first)) {
    command = named("run");
  }
  if (command == commands.end()) return conclude(platform, unknown_command(first, commands));
  if (command->name == "run") words = translate_pico8_flags(platform, *command, words);

  const Result<Arguments> arguments = parse_arguments(
      session::format_text("cantrip {}", command->name), *command, std::move(words));
  if (!arguments) return conclude(platform, arguments.error());
  return arguments->has("--help") ? show(platform, arguments->text("--help"))
                                  : command->run(platform, *arguments);
}

}  // namespace
}  // namespace cantrip::cli

int main(int argc, char** argv) {
  using cantrip::cli::conclude;
  using cantrip::cli::Exit;
  std::vector<std::string> words = cantrip::os::native::start_program(argc, argv);
  const cantrip::os::NativePlatform native;
  const cantrip::session::Platform& platform = native.platform();
  const bool may_be_from_desktop = words.size() <= 1;  // a double click, or a dropped file
  const Exit exit = cantrip::cli::dispatch(platform, std::move(words));
  if (exit == Exit::bad_input && may_be_from_desktop) native.terminal().show_unseen_error();
  return static_cast<int>(
      exit == Exit::success ? conclude(platform, platform.terminal.flush_output()) : exit);
}
