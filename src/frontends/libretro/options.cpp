#include "frontends/libretro/options.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "base/concat.h"
#include "base/text.h"

namespace cantrip::libretro {
namespace {

using Option = retro_core_option_v2_definition;

constexpr Option swap_buttons_option{
    .key = "cantrip_swap_buttons",
    .desc = "Swap O and X",
    .info =
        "O is the bottom and the top button of the pad, and X is the right and the left one. "
        "This exchanges them.",
    .values = {{"disabled"}, {"enabled"}},
    .default_value = "disabled"};
constexpr Option repeatable_option{
    .key = "cantrip_repeatable",
    .desc = "Same random numbers and date on every run",
    .info =
        "The same presses then always give the same game, which recorded input needs. Takes "
        "effect when a cart is next loaded.",
    .values = {{"disabled"}, {"enabled"}},
    .default_value = "disabled"};
constexpr Option cpu_scale_option{
    .key = "cantrip_cpu_scale",
    .desc = "CPU speed, times PICO-8's",
    .info =
        "A higher speed removes the slowdown of carts that are too heavy for PICO-8, and needs a "
        "faster device. Takes effect when a cart is next loaded.",
    .values = {{"1"}, {"2"}, {"4"}, {"8"}},
    .default_value = "1"};
// The default holds a cart that has filled the 2.5 MiB of Lua memory that play allows.
constexpr Option state_size_option{
    .key = "cantrip_state_size",
    .desc = "Room for a state, in KiB",
    .info =
        "Most carts fit in 512, which makes rewind and netplay cheaper on a slow device. Takes "
        "effect when a cart is next loaded.",
    .values = {{"512"}, {"1024"}, {"3072"}, {"8192"}},
    .default_value = "3072"};

constexpr std::array all_options = {swap_buttons_option, repeatable_option, cpu_scale_option,
                                    state_size_option, Option{}};

// Returns an option as front ends before version 2 take it: "Name; default|other|other".
std::string as_one_line(const Option& option) {
  std::string line = concat(option.desc, "; ", option.default_value);
  for (const retro_core_option_value& choice : option.values) {
    if (choice.value != nullptr && choice.value != std::string_view(option.default_value)) {
      line += concat('|', choice.value);
    }
  }
  return line;
}

void declare_as_variables(const Frontend& frontend) {
  // Some front ends keep the pointers.
  static std::array<std::string, all_options.size() - 1> lines;
  static std::array<retro_variable, all_options.size()> variables;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].empty()) lines[i] = as_one_line(all_options[i]);
    variables[i] = {all_options[i].key, lines[i].c_str()};
  }
  frontend.tell(RETRO_ENVIRONMENT_SET_VARIABLES, variables.data());
}

std::string_view value_of(const Frontend& frontend, const Option& option) {
  const char* value =
      frontend.ask(RETRO_ENVIRONMENT_GET_VARIABLE, retro_variable{option.key}).value;
  return value != nullptr ? value : option.default_value;
}

}  // namespace

void CoreOptions::declare(const Frontend& frontend) {
  if (frontend.ask(RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION, 0U) < 2) {
    return declare_as_variables(frontend);
  }
  const retro_core_options_v2 options{.definitions = const_cast<Option*>(all_options.data())};
  frontend.tell(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2, &options);
}

CoreOptions CoreOptions::read(const Frontend& frontend) {
  const auto number = [&](const Option& option, int otherwise, int least, int most) {
    const int64_t value = parse_integer(value_of(frontend, option)).value_or(otherwise);
    return static_cast<int>(std::clamp<int64_t>(value, least, most));
  };
  return {.swap_buttons = value_of(frontend, swap_buttons_option) == "enabled",
          .repeatable = value_of(frontend, repeatable_option) == "enabled",
          .cpu_scale = number(cpu_scale_option, 1, 1, 8),
          .state_size = size_t{1024} * number(state_size_option, 3072, 512, 8192)};
}

}  // namespace cantrip::libretro
