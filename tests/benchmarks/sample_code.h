#pragma once

#include <string>

#include "base/text.h"
#include "lang/token_count.h"

namespace cantrip {

// Returns code of about that many tokens, with as many names as a real cart of its size.
inline std::string code_of_size(int64_t tokens) {
  constexpr std::string_view actor = R"(
-- moves and draws actor N
actor_N={x=N,y=64,speed_N=1.5,hp=3}
function update_N(a,target)
 local dx,dy=target.x-a.x,target.y-a.y
 if (abs(dx)<8 and abs(dy)<8) a.hp-=1 sfx(3)
 for i=1,4 do
  a.x+=sgn(dx)*a.speed_N/i
 end
 if a.hp>0 then
  spr(12,a.x,a.y)
  print('hp '..a.hp,a.x,a.y-6,7)
 end
end
update_N(actor_N,hero)
)";
  std::string code = "hero={x=0,y=0}\nspr(12,hero.x)\n";
  for (int n = 0; n < tokens / lang::count_tokens(actor) + 1; ++n) {
    code += replace_all(actor, "N", std::to_string(n));
  }
  return code;
}

}  // namespace cantrip
