// The commands of PICO-8's prompt. Carts use some of them as functions that do nothing.

#include "base/concat.h"
#include "console/system.h"

namespace cantrip {
namespace {

Outcome not_here(Call& call, std::string_view name) {
  system_of(call).warn(concat(name, "() does nothing in a running cart"));
  return call.results();
}

}  // namespace

#define CANTRIP_PROMPT_COMMAND(name) \
  Outcome api_##name(Call& call) { return not_here(call, #name); }
CANTRIP_PROMPT_COMMAND(help)
CANTRIP_PROMPT_COMMAND(cd)
CANTRIP_PROMPT_COMMAND(mkdir)
CANTRIP_PROMPT_COMMAND(folder)
CANTRIP_PROMPT_COMMAND(save)
CANTRIP_PROMPT_COMMAND(info)
CANTRIP_PROMPT_COMMAND(reboot)
CANTRIP_PROMPT_COMMAND(shutdown)
CANTRIP_PROMPT_COMMAND(exit)
CANTRIP_PROMPT_COMMAND(keyconfig)
CANTRIP_PROMPT_COMMAND(splore)
CANTRIP_PROMPT_COMMAND(install_demos)
CANTRIP_PROMPT_COMMAND(install_games)
CANTRIP_PROMPT_COMMAND(import)
CANTRIP_PROMPT_COMMAND(export)
CANTRIP_PROMPT_COMMAND(resume)
CANTRIP_PROMPT_COMMAND(backup)
CANTRIP_PROMPT_COMMAND(bbsreq)
CANTRIP_PROMPT_COMMAND(login)
CANTRIP_PROMPT_COMMAND(logout)
CANTRIP_PROMPT_COMMAND(radio)
CANTRIP_PROMPT_COMMAND(scoresub)
CANTRIP_PROMPT_COMMAND(_map_display)
CANTRIP_PROMPT_COMMAND(set_draw_slice)
#undef CANTRIP_PROMPT_COMMAND

}  // namespace cantrip
