#include <algorithm>

#include "base/fixed_math.h"
#include "lua/table.h"
#include "machine/machine.h"
#include "machine/random.h"
#include "script/costs.h"
#include "script/native.h"

namespace cantrip::natives {
namespace {

constexpr int srand_cycles = 16;  // Unverified: from the PICO-8 wiki.

}  // namespace

Outcome api_abs(Call& call) { return call.results(abs(call.number(0))); }
Outcome api_sgn(Call& call) { return call.results(sign(call.number(0))); }
Outcome api_flr(Call& call) { return call.results(floor(call.number(0))); }
Outcome api_ceil(Call& call) { return call.results(ceil(call.number(0))); }
Outcome api_min(Call& call) { return call.results(std::min(call.number(0), call.number(1))); }
Outcome api_max(Call& call) { return call.results(std::max(call.number(0), call.number(1))); }

Outcome api_mid(Call& call) {
  return call.results(middle(call.number(0), call.number(1), call.number(2)));
}

Outcome api_sqrt(Call& call) {
  call.charge(script::cost::sqrt);
  return call.results(sqrt(call.number(0)));
}

Outcome api_sin(Call& call) { return call.results(sin(call.number(0))); }
Outcome api_cos(Call& call) { return call.results(cos(call.number(0))); }
Outcome api_atan2(Call& call) { return call.results(atan2(call.number(0), call.number(1))); }

Outcome api_rnd(Call& call) {
  call.charge(script::cost::rnd);
  Ram& ram = call.machine.ram;
  if (!call[0].is_table()) {
    return call.results(random_below(ram, call.count() == 0 ? Fixed{Fixed::one} : call.number(0)));
  }
  const int count = length(call[0].table());
  return call.results(count == 0 ? Value{} : get(call[0].table(), random_index(ram, count) + 1));
}

Outcome api_srand(Call& call) {
  call.charge(srand_cycles);
  seed_random(call.machine.ram, call.number(0));
  return call.results();
}

Outcome api_band(Call& call) { return call.results(call.number(0) & call.number(1)); }
Outcome api_bor(Call& call) { return call.results(call.number(0) | call.number(1)); }
Outcome api_bxor(Call& call) { return call.results(call.number(0) ^ call.number(1)); }
Outcome api_bnot(Call& call) { return call.results(~call.number(0)); }
Outcome api_shl(Call& call) { return call.results(shift_left(call.number(0), call.number(1))); }
Outcome api_shr(Call& call) { return call.results(shift_right(call.number(0), call.number(1))); }
Outcome api_lshr(Call& call) {
  return call.results(shift_right_logical(call.number(0), call.number(1)));
}
Outcome api_rotl(Call& call) { return call.results(rotate_left(call.number(0), call.number(1))); }
Outcome api_rotr(Call& call) { return call.results(rotate_right(call.number(0), call.number(1))); }

}  // namespace cantrip::natives
