pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- metatables and raw access
#include tap.lua

local function with(event, handler)
  return setmetatable({}, { [event] = handler })
end

local function answer() return "handled" end

case("setmetatable, getmetatable: attach and remove", function()
  local object, meta = {}, {}
  is(getmetatable(object), nil)
  is(setmetatable(object, meta), object)
  is(getmetatable(object), meta)
  setmetatable(object, nil)
  is(getmetatable(object), nil)
end)

unverified("setmetatable: obeys __metatable and lets a non-table be", function()
  local locked = with("__metatable", "locked")
  setmetatable(locked, {})
  is(setmetatable(5, {}), 5)
  is(getmetatable(locked), "locked")
end)

case("__index: follows tables and calls functions", function()
  local base = { legs = 4, tail = true }
  local cat = with("__index", with("__index", base))
  cat.tail = false
  is(cat.legs, 4)
  is(cat.tail, false)
  is(cat.wings, nil)
  is(with("__index", function(_, key) return key * 2 end)[21], 42)
end)

case("__newindex: sees only absent keys", function()
  local store = {}
  local proxy = setmetatable({ own = 1 }, { __newindex = store })
  proxy.own, proxy.new = 2, 3
  are("2,[nil],[nil],3", proxy.own, proxy.new, store.own, store.new)
  local doubled = with("__newindex", function(self, key, value) rawset(self, key, value * 2) end)
  doubled.n = 4
  is(doubled.n, 8)
  doubled.n = 5
  is(doubled.n, 5)
end)

case("rawget, rawset, rawlen, rawequal: bypass metamethods", function()
  local meta = { __index = answer, __newindex = answer, __len = answer, __eq = answer }
  local a, b = setmetatable({ 1, 2 }, meta), setmetatable({}, meta)
  is(rawget(a, "key"), nil)
  is(rawset(a, "key", 6), a)
  is(rawget(a, "key"), 6)
  is(rawlen(a), 2)
  is(rawlen("four"), 4)
  is(rawequal(a, b), false)
  is(rawequal(a, a), true)
end)

case("__add, __sub, __mul, __concat, __unm, __len: give their results", function()
  is(with("__add", answer) + 1, "handled")
  is(1 - with("__sub", answer), "handled")
  is(with("__mul", answer) * {}, "handled")
  is("a" .. with("__concat", answer), "handled")
  is(-with("__unm", answer), "handled")
  is(#with("__len", function() return 9 end), 9)
end)

case("__sub: gets its operands in order", function()
  local probe = with("__sub", function(a, b) return type(a) .. "-" .. type(b) end)
  is(probe - 1, "table-number")
  is(1 - probe, "number-table")
end)

case("__eq, __lt: give booleans", function()
  local meta = {
    __eq = function(a, b) return a.n == b.n and "yes" end,
    __lt = function(a, b) return a.n < b.n and "yes" end,
  }
  local function box(n) return setmetatable({ n = n }, meta) end
  is(box(1) == box(1), true)
  is(box(1) != box(2), true)
  is(box(1) < box(2), true)
  is(box(1) > box(2), false)
end)

unverified("__eq: needs the same function on both sides", function()
  is(with("__eq", answer) == with("__eq", answer), true)
  is(with("__eq", answer) == with("__eq", type), false)
  is(with("__eq", answer) == {}, false)
  is(with("__eq", answer) == 1, false)
end)

unverified("__le: falls back on __lt", function()
  is(with("__le", answer) <= {}, true)
  is(with("__lt", answer) <= with("__lt", answer), false)
  fails(function() return {} <= {} end)
end)

unverified("__div, __mod, __pow, __call: are as in lua 5.2", function()
  is(with("__div", answer) / 2, "handled")
  is(with("__mod", answer) % 2, "handled")
  is(with("__pow", answer) ^ 2, "handled")
  are("3,2", with("__call", function(_, a, b) return b, a end)(2, 3))
end)

unverified("__idiv, __and, __or, __xor, __not: serve the added operators", function()
  is(with("__idiv", answer) \ 2, "handled")
  is(with("__and", answer) & 2, "handled")
  is(2 | with("__or", answer), "handled")
  is(with("__xor", answer) ^^ 2, "handled")
  is(~with("__not", answer), "handled")
end)

unverified("__shl, __shr, __lshr, __rotl, __rotr: serve the shifts", function()
  is(with("__shl", answer) << 2, "handled")
  is(with("__shr", answer) >> 2, "handled")
  is(with("__lshr", answer) >>> 2, "handled")
  is(with("__rotl", answer) <<> 2, "handled")
  is(with("__rotr", answer) >>< 2, "handled")
end)

unverified("__peek, __peek2, __peek4: serve the peek operators", function()
  is(@with("__peek", answer), "handled")
  is(%with("__peek2", answer), "handled")
  is($with("__peek4", answer), "handled")
end)

unverified("__pairs, __ipairs: replace the iterator", function()
  local function other() return next, { "other" } end
  local seen = {}
  for _, value in pairs(with("__pairs", other)) do add(seen, value) end
  for _, value in ipairs(with("__ipairs", other)) do add(seen, value) end
  holds(seen, "'other','other'")
end)

unverified("ipairs, unpack: ignore __index", function()
  local endless = setmetatable({ 1 }, { __index = { 1, 2, 3 } })
  local visits = 0
  for _ in ipairs(endless) do visits += 1 end
  is(visits, 1)
  are("1,[nil]", unpack(endless, 1, 2))
end)

unverified("__index: may yield", function()
  local lazy = with("__index", function(_, key) return yield(key) end)
  local reader = cocreate(function() return lazy.depth + 1 end)
  are("true,'depth'", coresume(reader))
  are("true,8", coresume(reader, 7))
end)

done()
