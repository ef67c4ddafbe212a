#include "programs.h"

#include <array>

#include "base/concat.h"

namespace cantrip::fuzz {
namespace {

// In a form, E is an expression, B a block, V a variable and O an operator. Every function takes
// `...`, and every loop ends or runs out of cycles.
// clang-format off
constexpr auto variables = std::to_array<std::string_view>({
    "a", "b", "c", "g", "h", "t[1]", "t.x", "t[a or 2]", "weak[b or 1]", "object.y", "meta.__index",
    "meta.__newindex", "meta.__add", "meta.__lt", "meta.__call", "meta.__concat", "meta.__eq",
    "meta.__len", "meta.__tostring", "meta.__pairs"});
constexpr auto operators = std::to_array<std::string_view>({
    "+", "-", "*", "/", "\\", "%", "^", "..", "&", "<<", ">>>", "==", "~=", "<", ">=", "and", "or"});
constexpr auto atoms = std::to_array<std::string_view>({
    "1", "a", "b", "c", "g", "h", "t", "object", "weak", "...", "nil", "true", "false", "0", "2",
    "-1", ".5", "32767", "'x'", "'7'", "long", "{}", "stat(0)", "stat(1)", "stat(99)", "rnd(4)"});
constexpr auto expressions = std::to_array<std::string_view>({
    "V", "(E O E)", "E O E O E", "not E", "- E", "#(E)", "(E)[E]", "{E,E}", "{x=E,[E or 3]=E,E}",
    "function(a,...) B end", "function(...) B return E,E end", "function(c,b,...) return E end",
    "(E)(E,E)", "(E):x(E)", "g(E)", "h(E,E)", "yield(E)", "cocreate(function(a,...) B end)",
    "coresume(V,E)", "try(function(...) B end,E)", "setmetatable({E},meta)", "all(E)",
    "unpack(t)", "pack(E,E)", "select(2,E,E)", "next(t)", "next(weak)", "tostr(E,1)", "min(E,E)",
    "add(t,E)", "del(t,E)", "deli(t,E)", "sub(E,E)", "split(E)", "peek(E)", "trace()",
    "abs(E)", "sgn(E)", "sqrt(E)", "rnd(E)", "mid(E,E,E)", "pget(E,E)", "sget(E,E)"});
constexpr auto statements = std::to_array<std::string_view>({
    "V=E", "show(E,E)", "local a=E", "local b,c=E,E", "V,V=E,E", "V+=E", "V..=E", "do B end",
    "if E then B else B end", "if E then return E end", "for a=1,3 do B end",
    "for b=3,1,-1 do B if E then break end B end", "for a,b in pairs(t) do B end",
    "for c,a in pairs(weak) do B end", "for c in all(t) do B end", "for a,b,c in E,E do B end",
    "while E do B end", "repeat local c=E B until E", "foreach(t,function(b,...) B end)",
    "do do B if E then goto out end B end ::out:: end",
    "do local n=0 ::again:: do B end n+=1 if n<3 then goto again end end",
    "local function c(a,...) B end", "function g(a,b,...) B end", "function h(...) B return g(E) end",
    "try(function(...) B end,E)", "flip()", "yield(E)", "stat(0)", "coresume(V,E,E)",
    "for i=1,2000 do t[0]={i,E} end", "print(E)", "print('\\^1a',E)", "menuitem(1,'m',E)",
    "pset(E,E,E)", "abs=E"});
// clang-format on

constexpr std::string_view setting = R"(
t,meta,long={1,2,3},{},'a string that is much too long to be interned'
weak,object=setmetatable({},{__mode='kv'}),setmetatable({},meta)
function g(...) return ... end h=g
local function show(x,y) printh(tostring(x)..tostring(y)) end
local function try(body,...)
 local thread=cocreate(body)
 show(coresume(thread,...))
 return thread
end
local a,b,c=1,2,3
)";

class Generator {
 public:
  explicit Generator(Choices& choices) : choices_(choices) {}

  std::string expand(std::string_view form, int depth) {
    constexpr int deepest = 8;
    std::string code;
    for (const char symbol : form) {
      if (symbol == 'V') {
        code += choices_.among(variables);
      } else if (symbol == 'O') {
        code += choices_.among(operators);
      } else if (symbol == 'E') {
        const bool is_atom = depth >= deepest || choices_.number(1) % 2 == 0;
        code += is_atom ? choices_.among(atoms) : expand(choices_.among(expressions), depth + 1);
      } else if (symbol == 'B') {
        for (uint32_t left = depth < deepest ? choices_.number(1) % 4 : 0; left > 0; --left) {
          code += expand(choices_.among(statements), depth + 1) + ";\n";
        }
      } else {
        code += symbol;
      }
    }
    return code;
  }

 private:
  Choices& choices_;
};

}  // namespace

// Each part is in a coroutine, so that an error does not keep the rest from running.
std::string generate_program(Choices& choices) {
  Generator generator(choices);
  std::string code = concat(setting, "parts={}\n");
  while (!choices.empty()) code += generator.expand("add(parts,try(function(...) B end,4,5))\n", 0);
  return code + "function _update60() for part in all(parts) do show(coresume(part,6)) end end";
}

}  // namespace cantrip::fuzz
