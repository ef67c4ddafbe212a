// The commands of PICO-8's prompt. Carts use some of them as functions that do nothing.

#include "base/concat.h"
#include "console/natives/host_calls.h"
#include "console/system.h"

namespace cantrip::natives {
namespace {

Outcome not_here(Call& call, std::string_view name) {
  system_of(call).warn(concat(name, "() does nothing in a running cart"));
  return call.results();
}

// Unverified: the bytes that import() changes in the cart change in RAM too.
Outcome ask_host_to(Call& call, const std::string& name) {
  System& system = system_of(call);
  if (!system.settings.build_script) {
    system.warn(name + "() does nothing in a running cart, except under -x with --write-carts");
    return call.results();
  }
  call.spend_work(work::cart_file);
  const std::string line = call[0].is_string() ? name_argument(call, 0) : "";
  cart::Cart& cart = system.working_cart();
  const cart::Rom before = cart.rom;
  if (const Status done = system.host.prompt_command(name, line, cart); !done) {
    system.warn(name + "()", done.error());
  }
  for (size_t address = 0; address < before.size(); ++address) {
    if (cart.rom[address] != before[address]) call.machine.ram.bytes[address] = cart.rom[address];
  }
  return call.results();
}

}  // namespace

Outcome api_export(Call& call) { return ask_host_to(call, "export"); }
Outcome api_import(Call& call) { return ask_host_to(call, "import"); }
Outcome api_save(Call& call) { return ask_host_to(call, "save"); }

#define CANTRIP_PROMPT_COMMAND(name) \
  Outcome api_##name(Call& call) { return not_here(call, #name); }
CANTRIP_PROMPT_COMMAND(help)
CANTRIP_PROMPT_COMMAND(cd)
CANTRIP_PROMPT_COMMAND(mkdir)
CANTRIP_PROMPT_COMMAND(folder)
CANTRIP_PROMPT_COMMAND(info)
CANTRIP_PROMPT_COMMAND(reboot)
CANTRIP_PROMPT_COMMAND(shutdown)
CANTRIP_PROMPT_COMMAND(exit)
CANTRIP_PROMPT_COMMAND(keyconfig)
CANTRIP_PROMPT_COMMAND(splore)
CANTRIP_PROMPT_COMMAND(install_demos)
CANTRIP_PROMPT_COMMAND(install_games)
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

}  // namespace cantrip::natives
