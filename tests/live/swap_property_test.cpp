#include <doctest.h>

#include <map>

#include "base/concat.h"
#include "devtools/watch/swap.h"
#include "support/property.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::devtools;
using namespace cantrip::testing;

namespace {

size_t pick(size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, limit));
}

// Fills in a pattern, in which N is a number, V a variable, T a table, K a key, F a function, E an
// expression without calls, and C any expression.
std::string fill_in(std::string_view pattern) {
  static const std::map<char, std::vector<std::string_view>> choices = {
      {'N', {"1", "2", "3", "4"}},
      {'V', {"a", "b", "c", "d"}},
      {'T', {"p", "q"}},
      {'K', {"x", "y"}},
      {'F', {"f", "g"}},
      {'E', {"N", "N", "N", "V", "V+N", "T.K", "#l", "@N"}},
      {'C', {"E", "E", "E", "F()", "get(T)", "m.h()"}},
  };
  std::string code;
  for (const char c : pattern) {
    const auto found = choices.find(c);
    code += found == choices.end() ? std::string(1, c)
                                   : fill_in(found->second[pick(found->second.size())]);
  }
  return code;
}

std::string random_statement() {
  static const std::vector<std::string_view> patterns = {"V=C",
                                                         "V=C",
                                                         "V=C",
                                                         "V,V=E,E",
                                                         "V+=C",
                                                         "T.K=C",
                                                         "T={x=C,y=C}",
                                                         "T={x=N,y=N}",
                                                         "T=T",
                                                         "l={E}",
                                                         "add(l,C)",
                                                         "poke(N,E)",
                                                         "put(T,E)",
                                                         "if V>N then V=C end",
                                                         "function F() return E end",
                                                         "function F() V+=1 return E end",
                                                         "m.h=F",
                                                         "function m.h() return E end",
                                                         "function get(t) return t.K end"};
  return fill_in(patterns[pick(patterns.size())]);
}

// The cart prints all its state each frame, and never changes any after start-up.
std::string cart_with(const std::vector<std::string>& statements, bool is_in_init) {
  std::string code =
      "local a,b=0,0 c=0 d=0 l={} p={x=0,y=0} local q={x=0,y=0} m={}\n"
      "function f() return 0 end function g() return 0 end function m.h() return 0 end\n"
      "function get(t) return t.x end function put(t,v) t.x=v end\n"
      "function _update() local s=''\n"
      " for v in all{a,b,c,d,p.x,p.y,q.x,q.y,p==q and 1 or 0,$1,unpack(l)} do s..=v..' ' end\n"
      " printh(s..f()..g()..m.h()..get{x=1,y=2}) end\n";
  if (is_in_init) code += "function _init()\n";
  for (const std::string& statement : statements) code += statement + '\n';
  return is_in_init ? code + "end" : code;
}

void edit_at_random(std::vector<std::string>& statements) {
  const size_t at = pick(statements.size());
  std::string& statement = statements[at];
  const size_t kind = pick(5);
  if (kind == 0) {
    statements.insert(statements.begin() + pick(statements.size() + 1), random_statement());
  } else if (kind == 1 && statements.size() > 1) {
    statements.erase(statements.begin() + at);
  } else if (kind == 2) {
    std::swap(statement, statements[pick(statements.size())]);
  } else if (const size_t digit = statement.find_first_of("1234"); digit != statement.npos) {
    statement[digit] = fill_in("N")[0];
  } else {
    statement = random_statement();
  }
}

}  // namespace

TEST_CASE("after a swap that reports nothing, a cart is as if it had started with the new code") {
  int made = 0;
  int reported = 0;
  const auto property = [&] {
    std::vector<std::string> statements(1 + pick(6));
    for (std::string& statement : statements) statement = random_statement();
    const bool is_in_init = pick(3) == 0;
    const std::string before = cart_with(statements, is_in_init);
    for (size_t edits = 1 + pick(2); edits > 0; --edits) edit_at_random(statements);
    const std::string after = cart_with(statements, is_in_init);

    RunningCart swapped(before);
    RC_ASSERT(swapped.console.step_start_up());
    const script::SharedProgram program = *script::compile(Source::from_file("test.lua", after));
    if (!swap_code(swapped.console, program).left_out.empty()) {
      ++reported;
      return;
    }
    made += before != after ? 1 : 0;
    RunningCart restarted(after);
    if (swapped.frames(1) != restarted.frames(1)) RC_FAIL(concat(before, "\nbecame\n", after));
  };
  check_property(property, 1000);
  // Reporting everything would satisfy the property too.
  CHECK(made > reported / 2);
}
