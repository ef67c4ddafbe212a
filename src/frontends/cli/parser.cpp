// The one file that includes CLI11, which is slow to compile.
#include "frontends/cli/parser.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::cli {
namespace {

// Shows each option as its description spells it.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    const bool takes_value = option->nonpositional() && option->get_expected_min() > 0;
    return takes_value ? " " + option->get_type_name() : "";
  }
};

CLI::Option* add_operand(CLI::App& app, std::string usage, const std::string& help) {
  const bool optional = usage.starts_with('[');
  const bool many = usage.find("...") != std::string::npos;
  std::erase_if(usage, [](char character) { return character == '[' || character == ']'; });
  CLI::Option* option = app.add_option(usage.substr(0, usage.find("...")), CLI::callback_t{}, help);
  if (many) option->expected(1, -1)->allow_extra_args();
  return option->required(!optional);
}

CLI::Option* add_option(CLI::App& app, const Option& description) {
  const std::string usage(description.usage);
  const std::string help(description.help);
  if (!usage.starts_with('-')) return add_operand(app, usage, help);
  const size_t space = usage.find(' ');
  if (space == std::string::npos) return app.add_flag(usage, help)->disable_flag_override();
  return app.add_option(usage.substr(0, space), CLI::callback_t{}, help)
      ->type_name(usage.substr(space + 1))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Error usage_error(const std::string& name, const std::string& message) {
  return {{},
          message,
          Error::Kind::input,
          session::format_text("`{} --help` lists the options.", name)};
}

Status check_range(const std::string& name, const CLI::Option& option, Range range) {
  for (const std::string& text : option.results()) {
    const std::optional<int64_t> value = parse_integer(text);
    if (value && *value >= range.least && *value <= range.most) continue;
    return usage_error(
        name, session::format_text("{} needs a whole number from {} to {}, not {}",
                                   option.get_name(), range.least, range.most, excerpt(text)));
  }
  return {};
}

// CLI11 takes any word for a flag's value, so `--gif --wav` would write a file named "--wav".
Status check_no_path_is_missing(const std::string& name, const CLI::App& app,
                                const std::vector<std::string>& words) {
  const auto flag_named = [&app](const std::string& word) {
    return word.starts_with('-') ? app.get_option_no_throw(word) : nullptr;
  };
  for (size_t i = 0; i + 1 < words.size() && words[i] != "--"; ++i) {
    const CLI::Option* flag = flag_named(words[i]);
    if (flag == nullptr || flag->get_expected_min() == 0) continue;
    const std::string type = flag->get_type_name();
    const std::string& value = words[++i];
    const bool is_path = type == "FILE" || type == "DIR" || type == "OUT" || type == "CART";
    if (is_path && flag_named(value.substr(0, value.find('='))) != nullptr) {
      return usage_error(name, session::format_text("{} needs a path, but {} is another flag",
                                                    words[i - 1], excerpt(value)));
    }
  }
  return {};
}

}  // namespace

Result<Arguments> parse_arguments(const std::string& name, const Command& command,
                                  std::vector<std::string> words) {
  CLI::App app(std::string(command.summary), name);
  app.formatter(std::make_shared<HelpFormatter>());
  app.get_formatter()->column_width(24);
  app.get_formatter()->label("Positionals", "Arguments");
  app.set_help_flag("-h,--help", "Show this help");
  app.allow_windows_style_options(false);
  app.footer(std::string(command.notes));
  std::vector<CLI::Option*> options;
  for (const Option& option : command.options) options.push_back(add_option(app, option));

  if (Status status = check_no_path_is_missing(name, app, words); !status) return status.error();

  Arguments arguments;
  try {
    std::reverse(words.begin(), words.end());
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    arguments.set("--help", {app.help()});
    return arguments;
  } catch (const CLI::ParseError& error) {
    return usage_error(name, error.what());
  }

  for (size_t i = 0; i < options.size(); ++i) {
    if (options[i]->count() == 0) continue;
    if (const std::optional<Range> range = command.options[i].range) {
      if (Status status = check_range(name, *options[i], *range); !status) return status.error();
    }
    arguments.set(options[i]->get_name(), options[i]->results());
  }
  return arguments;
}

}  // namespace cantrip::cli
