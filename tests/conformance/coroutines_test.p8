pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- coroutines, errors and the globals that exist
#include tap.lua

local function message_of(body)
  local _, message = coresume(cocreate(body))
  return message
end

local function ending(text, expected)
  is(sub(text, -#expected), expected)
end

case("type: names the seven types", function()
  are("'nil','boolean','number'", type(nil), type(false), type(0))
  are("'string','table','function'", type(""), type({}), type(type))
  is(type(cocreate(type)), "thread")
  are("", type())
end)

case("cocreate, coresume, costatus, yield: take turns", function()
  local log, thread = {}
  thread = cocreate(function()
    add(log, costatus(thread))
    yield()
    add(log, "again")
  end)
  is(costatus(thread), "suspended")
  holds(log, "")
  is(coresume(thread), true)
  holds(log, "'running'")
  is(costatus(thread), "suspended")
  is(coresume(thread), true)
  holds(log, "'running','again'")
  is(costatus(thread), "dead")
  are("false,'corolib: cannot resume dead coroutine'", coresume(thread))
end)

case("coresume, yield: pass values both ways", function()
  local adder = cocreate(function(a, b) return yield(a + b) * 2 end)
  are("true,7", coresume(adder, 3, 4))
  are("true,20", coresume(adder, 10))
end)

unverified("coresume: returns every value", function()
  local swapper = cocreate(function(a, b) return yield(b, a) end)
  are("true,2,1", coresume(swapper, 1, 2))
  are("true,5,[nil],7", coresume(swapper, 5, nil, 7))
end)

unverified("costatus: is normal while another runs", function()
  local outer
  outer = cocreate(function()
    return select(2, coresume(cocreate(function() return costatus(outer) end)))
  end)
  are("true,'normal'", coresume(outer))
end)

case("coresume: contains an error", function()
  local thread = cocreate(function() return #nil end)
  local survived, message = coresume(thread)
  is(survived, false)
  is(type(message), "string")
  is(costatus(thread), "dead")
end)

case("coresume: does not return when a frame runs out", function()
  local thread = cocreate(function()
    local rounds = 0
    for _ = 1, 10 do
      for _ = 1, 30000 do end
      rounds += 1
    end
    return rounds
  end)
  are("true,10", coresume(thread))
end)

unverified("flip: does not yield a coroutine", function()
  are("true,'end'", coresume(cocreate(function()
    flip()
    return "end"
  end)))
end)

unverified("errors: name the variable as lua 5.2 does", function()
  local object, empty = {}
  ending(message_of(function() absent() end), "attempt to call global 'absent' (a nil value)")
  ending(message_of(function() return object.part.x end), "attempt to index field 'part' (a nil value)")
  ending(message_of(function() return empty + 1 end),
    "attempt to perform arithmetic on upvalue 'empty' (a nil value)")
  ending(message_of(function() return 1 < empty end), "attempt to compare number with nil")
end)

case("assert: fails on false and nil alone", function()
  fails(function() assert(false) end)
  fails(function() assert(nil, "why") end)
  is(coresume(cocreate(function() assert(0) assert("") end)), true)
end)

unverified("assert: returns its arguments or raises its message", function()
  are("1,'two',3", assert(1, "two", 3))
  ending(message_of(function() assert(false, "no fuel") end), "no fuel")
end)

case("trace: gives text, for a coroutine too", function()
  local thread = cocreate(function() yield() end)
  coresume(thread)
  is(type(trace()), "string")
  is(type(trace(thread)), "string")
end)

unverified("trace: starts with the message", function()
  is(sub(trace("lost"), 1, 4), "lost")
end)

case("globals: lua's own library is absent", function()
  for name in all(split("_G,pcall,error,string")) do is(_ENV[name], nil) end
end)

unverified("globals: so is the rest of it", function()
  for name in all(split("xpcall,tonumber,math,table,coroutine,os,io,debug,require,dofile,collectgarbage,_VERSION")) do
    is(_ENV[name], nil)
  end
end)

case("glyphs: six name the buttons", function()
  are("0,1,2,3,4,5", ⬅️, ➡️, ⬆️, ⬇️, 🅾️, ❎)
end)

case("glyphs: the others name fill patterns", function()
  is(█, 0.5)
  local glyphs = { ▒, 🐱, ░, ✽, ●, ♥, ☉, 웃, ⌂, 😐, ♪, ◆, …, ★, ⧗, ˇ, ∧, ▤, ▥ }
  local patterns = "5a5a,511f,7d7d,b81d,f99f,51bf,b5bf,999f,b11f,a0e0,9b3f,b1bf,f5ff,b15f,1b1f,f5bf,7adf,0f0f,5555"
  for i, digits in ipairs(split(patterns, ",", false)) do
    is(glyphs[i], tonum("0x" .. digits) + 0.5)
  end
end)

done()
