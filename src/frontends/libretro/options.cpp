#include "frontends/libretro/options.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text.h"

namespace cantrip::libretro {
namespace {

// The first value of each is its default.
constexpr retro_variable swap_buttons_option{"cantrip_swap_buttons",
                                             "Swap O and X; disabled|enabled"};
constexpr retro_variable repeatable_option{
    "cantrip_repeatable", "Same random numbers and date on every run (restart); disabled|enabled"};
constexpr retro_variable cpu_scale_option{"cantrip_cpu_scale",
                                          "CPU speed, times PICO-8's (restart); 1|2|4|8"};
// The default holds a cart that has filled the 2.5 MiB of Lua memory that play allows.
constexpr retro_variable state_size_option{
    "cantrip_state_size", "Room for a state, in KiB (restart); 3072|512|1024|8192"};

std::string_view value_of(const Frontend& frontend, const retro_variable& option) {
  const char* value =
      frontend.ask(RETRO_ENVIRONMENT_GET_VARIABLE, retro_variable{option.key}).value;
  return value != nullptr ? value : "";
}

}  // namespace

void CoreOptions::declare(const Frontend& frontend) {
  static constexpr std::array options = {swap_buttons_option, repeatable_option, cpu_scale_option,
                                         state_size_option, retro_variable{}};
  frontend.tell(RETRO_ENVIRONMENT_SET_VARIABLES, options.data());
}

CoreOptions CoreOptions::read(const Frontend& frontend) {
  const auto number = [&](const retro_variable& option, int otherwise, int least, int most) {
    const int64_t value = parse_integer(value_of(frontend, option)).value_or(otherwise);
    return static_cast<int>(std::clamp<int64_t>(value, least, most));
  };
  return {.swap_buttons = value_of(frontend, swap_buttons_option) == "enabled",
          .repeatable = value_of(frontend, repeatable_option) == "enabled",
          .cpu_scale = number(cpu_scale_option, 1, 1, 8),
          .state_size = size_t{1024} * number(state_size_option, 3072, 512, 8192)};
}

}  // namespace cantrip::libretro
