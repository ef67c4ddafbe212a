// The functions that console/guest.h lists. A forged state can hand them to a cart too.

#include <algorithm>
#include <utility>

#include "console/system.h"
#include "console/top_level.h"
#include "script/convert.h"
#include "script/errors/failure.h"

namespace cantrip {
namespace {

Outcome fail_cart(Call& call, std::string_view message) {
  fail_for_good(call.vm, std::string(message));
  return Outcome::failed;
}

// The search is not rationed, so a cart that runs alone finds nothing.
Value* named_top_local(Call& call) {
  const std::vector<Value>& guests = call.vm.guest_roots;
  const bool is_alone =
      std::all_of(guests.begin(), guests.end(), [](Value root) { return root.is_nil(); });
  if (is_alone) return nullptr;
  if (Value* local = find_top_local(call.vm, call.text(0))) return local;
  const ApiFunction* api = find_api(call.text(0));
  const bool is_predeclared = api != nullptr && api->scope == ApiScope::local;
  return is_predeclared ? &call.vm.predeclared[static_cast<size_t>(api->id)] : nullptr;
}

}  // namespace

Outcome internal_ask(Call& call) { return call.hand_over(Helper::ask); }

Outcome internal_send_question(Call& call) {
  if (!call.vm.is_running_guest) {
    return fail_cart(call, "this cannot be done in a function that the cart calls");
  }
  PlainValues& message = system_of(call).message;
  message.clear();
  for (const Value value : call.arguments()) message.push_back(to_plain(value));
  return request(call, Request::ask);
}

Outcome internal_take_answer(Call& call) {
  return call.plain_results(std::exchange(system_of(call).message, {}));
}

Outcome internal_fail_cart(Call& call) {
  return call.vm.is_running_guest ? call.results() : fail_cart(call, call.text(0));
}

Outcome internal_cart_globals(Call& call) { return call.results(call.vm.globals); }

Outcome internal_get_top_local(Call& call) {
  const Value* slot = named_top_local(call);
  return slot == nullptr ? call.results(false) : call.results(true, *slot);
}

Outcome internal_set_top_local(Call& call) {
  Value* slot = named_top_local(call);
  if (slot != nullptr) *slot = call[1];
  return call.results(slot != nullptr);
}

}  // namespace cantrip
