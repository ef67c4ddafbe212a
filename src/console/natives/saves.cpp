#include "console/lifecycle.h"
#include "console/natives/host_calls.h"
#include "console/save_file.h"
#include "console/system.h"

namespace cantrip {
namespace {

constexpr int slot_size = sizeof(Fixed);

bool is_save_slot(int slot) { return slot >= 0 && slot < int{sizeof(SaveData)} / slot_size; }

}  // namespace

// A second call loads again, and drops what has not been written yet.
Outcome api_cartdata(Call& call) {
  System& system = system_of(call);
  const std::string id = call.has(0) ? name_argument(call, 0) : "";
  if (!is_save_id(id)) return call.fail("cartdata: an id is 1 to 64 letters, digits, _ or -");
  if (id != system.save.id) flush_save(system);
  call.strain(work_of_a_small_file);

  const Result<std::optional<SaveData>> found = system.host.read_save(id);
  if (!found) system.warn("cartdata", found.error());
  const bool exists = found && found->has_value();
  system.save = {id, exists ? **found : SaveData{}};
  system.cartdata_at_load.reset();
  call.machine.ram.write(addr::cart_data, system.save.stored);
  return call.results(exists);
}

Outcome api_dget(Call& call) {
  const int slot = call.integer(0);
  if (!is_save_slot(slot)) return call.results(0);
  return call.results(Fixed{call.machine.ram.peek4(addr::cart_data + slot_size * slot)});
}

Outcome api_dset(Call& call) {
  const int slot = call.integer(0);
  if (is_save_slot(slot)) {
    call.machine.ram.poke4(addr::cart_data + slot_size * slot, call.number(1).raw);
  }
  return call.results();
}

}  // namespace cantrip
