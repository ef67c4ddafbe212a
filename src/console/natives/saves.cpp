#include <algorithm>

#include "base/text.h"
#include "console/lifecycle.h"
#include "console/natives/host_calls.h"
#include "console/save_file.h"
#include "console/system.h"

namespace cantrip::natives {
namespace {

constexpr int slot_size = sizeof(Fixed);

bool is_save_slot(int slot) { return slot >= 0 && slot < int{sizeof(SaveData)} / slot_size; }

// An id names a file, so a bad one is made safe. Its hash keeps it apart from other ids.
std::string escaped_id(const std::string& given) {
  constexpr size_t characters_kept = 55;
  std::string id = given.substr(0, characters_kept);
  std::replace_if(
      id.begin(), id.end(),
      [](char c) {
        return !is_save_id({&c, 1});
      },
      '_');
  uint32_t hash = 2166136261;  // FNV-1a
  for (const char c : given) hash = (hash ^ static_cast<uint8_t>(c)) * 16777619;
  return id + "-" + to_hex(hash, 8);
}

}  // namespace

// A second call loads again, and drops what has not been written yet.
Outcome api_cartdata(Call& call) {
  System& system = system_of(call);
  const std::string given = call.has(0) ? name_argument(call, 0) : "";
  if (!is_save_id(given)) call.warn_of_argument(0, "an id is 1 to 64 letters, digits, _ or -");
  if (given.empty()) return call.results(false);
  const std::string id = is_save_id(given) ? given : escaped_id(given);
  if (id != system.save.id) flush_save(system);
  call.spend_work(work::small_file);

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

}  // namespace cantrip::natives
