// Carts that try to make one step take seconds, or to take the host's memory.

#include <doctest.h>

#include "base/concat.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::script;
using namespace cantrip::testing;

namespace {

// `s` and `twin` are two strings with the same 262,144 digits.
const std::string long_strings = "s='1' for i=1,18 do s..=s end twin=sub(s,1,1)..sub(s,2)\n";

bool is_too_slow(const std::string& code) {
  RunningCart cart(code);
  cart.frames(30);
  return cart.error().find("too much work in one frame") != std::string::npos;
}

}  // namespace

TEST_CASE("keys that collide are found, until searching takes too long") {
  const std::string crowd = "t={} for i=1,4096 do t[i*0x.0fff]=i end\n";
  CHECK(RunningCart(crowd + "printh(t[0x.0fff]..' '..t[2000*0x.0fff])").frames(3) == "1 2000\n");
  CHECK(is_too_slow(crowd + "while true do x=t[-0x.0fff] end"));
}

TEST_CASE("comparing long strings spends work wherever it happens") {
  CHECK(is_too_slow(long_strings + "t={[s]=1} while true do x=t[twin] end"));
  CHECK(is_too_slow(long_strings + "t={} for i=1,30000 do t[i]=s end count(t,twin)"));
  CHECK(is_too_slow(long_strings + repeated("x=s<twin ", 10000)));

  RunningCart looping(long_strings + "flip() for i=1,5000 do rawequal(s,twin) end printh'done'");
  CHECK(looping.frames(3) == "");
  CHECK(looping.frames(3) == "done\n");
}

TEST_CASE("code without a loop cannot work for ever on long strings") {
  CHECK(is_too_slow(long_strings + repeated("x=s+s ", 1000)));
  CHECK(is_too_slow(long_strings + repeated("x=flr(s) ", 1000)));
  CHECK(is_too_slow(long_strings + repeated("x=s..s ", 2000)));
  CHECK(is_too_slow(long_strings + "t={} for i=1,1000 do t[i]=s end chr(unpack(t))"));
}

TEST_CASE("a deep recursion cannot do its work while it unwinds") {
  const std::string work = repeated("n*=n ", 1000);
  CHECK(is_too_slow(concat("function f(n) if n>0 then f(n-1) end ", work, "end f(20000)")));
  CHECK(!is_too_slow(concat("function f(n) if n>0 then f(n-1) end ", work, "end f(1000)")));
}

TEST_CASE("a chain of weak keys is followed, until that takes too long") {
  const auto chain = [](int length) {
    return concat("n=", length, R"(
      weak,keys=setmetatable({},{__mode="k"}),{}
      for i=1,n do keys[i]={} local j=rnd(i)\1+1 keys[i],keys[j]=keys[j],keys[i] end
      for i=2,n do weak[keys[i-1]]=keys[i] end
      head,keys=keys[1] stat(0) head=nil stat(0) printh(next(weak)))");
  };
  CHECK(RunningCart(chain(300)).frames(3) == "[nil]\n");
  CHECK(is_too_slow(chain(12000)));
}

TEST_CASE("strings whose hashes collide cannot slow the making of others") {
  // Lua's hash takes a string from its end, so pairs of letters with one effect can be chained.
  std::vector<std::string> words = {""};
  uint32_t hash = 0x2545f491 ^ 28;  // the seed and the length
  const auto mixed = [](uint32_t from, uint32_t byte) {
    return from ^ ((from << 5) + (from >> 2) + byte);
  };
  for (int round = 0; round < 14; ++round) {
    std::map<uint32_t, std::string> seen;
    for (uint32_t bytes = 0;; ++bytes) {
      const std::string pair = {static_cast<char>(128 + bytes % 128),
                                static_cast<char>(128 + bytes / 128)};
      const uint32_t next = mixed(mixed(hash, 128 + bytes / 128), 128 + bytes % 128);
      const auto [other, is_new] = seen.emplace(next, pair);
      if (is_new) continue;
      for (size_t index = words.size(); index-- > 0;) {
        words.push_back(pair + words[index]);
        words[index].insert(0, other->second);
      }
      hash = next;
      break;
    }
  }
  std::string text;
  for (const std::string& word : words) text += word;
  CHECK(is_too_slow(concat("split('", text, "',28)")));
}

TEST_CASE("extcmd() copies only the arguments that a command could use") {
  struct CountingHost : console::Host {
    Status command(const std::string& /*name*/, const PlainValues& arguments) override {
      count = arguments.size();
      return {};
    }
    size_t count = 0;
  } host;
  console::Console(cart_of("extcmd('label',peek(0,30000))"), host).step({});
  CHECK(host.count == 7);
}

TEST_CASE("wording an error spends work by the size of the function") {
  const std::string code =
      concat("function f(never) if never then ", repeated("x=y ", 20000),
             " end return nothing<1 end n=0\n", "function _draw() printh(n) end\n",
             "for i=1,1000 do coresume(cocreate(f)) n+=1 end");
  CHECK(RunningCart(code).frames(5) == "");
  CHECK(RunningCart(code).frames(30).starts_with("1000\n"));
}

TEST_CASE("the last link of a long chain is named without following the rest") {
  RunningCart cart(concat("t={} t.a=t function f(never) if never then ", repeated("x=y ", 20000),
                          " end return t", repeated(".a", 4000), ".b.c end\n",
                          "for i=1,50 do _,why=coresume(cocreate(f)) end printh(why)"));
  CHECK(cart.frames(3).ends_with("attempt to index field 'b' (a nil value)\n"));
}

TEST_CASE("an assignment with too many targets is refused before they are compared") {
  const auto assigning = [](int count) {
    return RunningCart(concat("local a a", repeated(",a", count - 1), "=1", repeated(",1", 252)))
        .error();
  };
  CHECK(assigning(253) == "");
  CHECK(assigning(200'000).find("needs more than 254 values") != std::string::npos);
}

TEST_CASE("nested calls of peek() take all the values of the innermost call") {
  const auto count_values = [](const std::string& arguments) {
    return RunningCart(concat("poke(0,0,7) printh(select('#',", repeated("peek(", 150), arguments,
                              repeated(")", 152)))
        .frames(1);
  };
  CHECK(count_values("0,2") == "7\n");
  CHECK(count_values("0") == "1\n");
}

TEST_CASE("natives that copy a long string spend work by its length") {
  struct PastingHost : MemoryHost {
    std::string clipboard() override { return std::string(100'000, 'a'); }
  };
  for (const char* call : {"trace(s)", "extcmd('set_title',s,s,s)", "stat(4)", "stat(6)"}) {
    CAPTURE(call);
    PastingHost host;
    console::Console console(
        cart_of(concat(long_strings, "flip() while true do ", call, " printh'' end")), host,
        {.parameter = std::string(600'000, 'a')});
    for (int step = 0; step < 4; ++step) console.step({});
    CHECK(!host.printed.empty());
    CHECK(host.printed.size() < 200);
  }
}

TEST_CASE("stop() prints only so much, as it cannot be paused") {
  const auto reaches_the_end = [](int clears) {
    RunningCart cart(concat("stop('", repeated("\\^c1", clears), "\\^!8000x')"));
    cart.frames(1);
    return cart.console.ram()[0x8000] == 'x';
  };
  CHECK(reaches_the_end(10));
  CHECK(!reaches_the_end(10'000));
}

TEST_CASE("a queue whose length is a power of two is not rehashed at every insert") {
  // Each rehash gives the table new nodes, and stat(0) counts the old ones until they are
  // collected.
  RunningCart cart(R"(
    q,head,tail={},5000,5000
    function push() q[tail]=true tail+=1 end
    function turn(count) for i=1,count do q[head]=nil head+=1 push() end end
    for i=1,4096 do push() end
    turn(100)
    before=stat(0)
    turn(50)
    printh(flr(stat(0)-before))
    n=0 for _ in pairs(q) do n+=1 end printh(n))");
  CHECK(cart.frames(30) == "0\n4096\n");
}
