// The functions that console/tool_script.h lists. A forged state can hand them to a cart too.

#include <algorithm>
#include <utility>

#include "console/system.h"
#include "console/top_level.h"
#include "script/convert.h"
#include "script/errors/failure.h"

namespace cantrip::natives {
namespace {

Outcome fail_cart(Call& call, std::string_view message) {
  fail_fatally(call.vm, std::string(message));
  return Outcome::failed;
}

// The search is slow, so a cart that runs alone pays for it, as when a debugger repeats a test.
std::optional<Variable> named_top_local(Call& call) {
  const std::vector<Value>& tools = call.vm.tool_roots;
  if (std::all_of(tools.begin(), tools.end(), [](Value root) { return root.is_nil(); })) {
    call.spend_work(work::find_top_local);
  }
  if (std::optional<Variable> local = find_top_local(call.vm, call.text(0))) return local;
  const api::ApiFunction* api = api::find_api(call.text(0));
  if (api == nullptr || api->scope != api::ApiScope::local) return std::nullopt;
  return Variable{std::string(api->name), &call.vm.predeclared[static_cast<size_t>(api->id)]};
}

}  // namespace

Outcome internal_ask(Call& call) { return call.hand_over(Helper::ask); }

Outcome internal_send_question(Call& call) {
  if (!call.vm.is_running_tool) {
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
  return call.vm.is_running_tool ? call.results() : fail_cart(call, call.text(0));
}

Outcome internal_cart_globals(Call& call) { return call.results(call.vm.globals); }

Outcome internal_get_top_local(Call& call) {
  const std::optional<Variable> local = named_top_local(call);
  return local ? call.results(true, local->get()) : call.results(false);
}

Outcome internal_set_top_local(Call& call) {
  const std::optional<Variable> local = named_top_local(call);
  if (local) local->set(call[1]);
  return call.results(local.has_value());
}

}  // namespace cantrip::natives
