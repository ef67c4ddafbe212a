-- What the fast interpreter does in place, beside the cases in which it must not.
local function each(f) return f(-2) .. " " .. f(0) .. " " .. f("9") .. " " .. f({}) end
printh(each(function(x) local y = abs(x) return y end)) --> 2 0 9 0
printh(each(function(x) local y = sgn(x) return y end)) --> -1 1 1 1
printh(each(function(x) local y = sqrt(x) return y end)) --> 0 0 3 0
printh(each(function(x) local y = mid(-1, x, 5) return y end)) --> -1 0 5 0
printh(each(function(x) local y = mid(5, -1, x) return y end)) --> -1 0 5 0
srand(7)
local first = rnd(100)
srand(7)
printh(first == select(1, rnd(100))) --> true

-- The name is only a guess at the function.
local function distance(x) local y = abs(x) return y end
printh(distance(-3)) --> 3
local real_abs = abs
abs = sgn
printh(distance(-3)) --> -1
abs = function(x) return x * 2 end
printh(distance(-3)) --> -6
abs = real_abs
printh(distance(-3)) --> 3

-- A pixel goes through the camera, the clip, the palette, the pattern and the bitplanes.
local function plot(x, y, c) pset(x, y, c) end
cls()
camera(-2, -3)
pal(7, 9)
plot(1, 1, 7)
camera()
pal()
printh(pget(3, 4) .. " " .. @0x5f25) --> 9 7
clip(0, 0, 4, 4)
plot(4, 0, 7)
clip()
fillp(0x8000)
plot(0, 0, 0x21)
plot(1, 0, 0x21)
fillp()
poke(0x5f5e, 0xf3)
plot(2, 0, 15)
poke(0x5f5e, 0xff)
plot("3", 0, 5)
printh(pget(0, 0) .. pget(1, 0) .. pget(2, 0) .. pget(3, 0) .. pget(4, 0)) --> 21350
sset(5, 6, 11)
printh(sget(5.5, 6) .. " " .. sget("5", 6) .. " " .. sget(-1, 6)) --> 11 11 0

-- Joined strings are equal to the same text made in any other way, on both sides of interning.
local half = "twenty characters.. "
local joined = {[half .. half] = 1, [half .. half .. "!"] = 2}
printh(joined["twenty characters.. twenty characters.. "]) --> 1
printh(joined["twenty characters.. twenty characters.. !"]) --> 2
local nothing = ""
printh(#(nothing .. nothing) .. (nothing .. "a") .. (half .. 5)) --> 0atwenty characters.. 5

local function at(text, place) return tostr(text[place]) end
printh(at("abc", 1) .. at("abc", -1) .. at("abc", "2") .. at("abc", 4) .. at("abc", 0)) --> acb[nil][nil]

local function raise(x, y) return x ^ 2 .. " " .. 2 ^ y .. " " .. x ^ y end
printh(raise(3, 4)) --> 9 16 81
printh(raise("3", "4")) --> 9 16 81

-- Either half of a fused pair may need the slow path, and a jump may land between them.
local counted = setmetatable({}, {__add = function() return 10 end, __mul = function() return 20 end})
local function sum(a, b, c) return a * b + c end
printh(sum(2, 3, 4) .. " " .. sum(counted, 3, 4) .. " " .. sum(2, 3, counted)) --> 10 24 10
local function either(a, b, c) return (a or b * c) + c end
printh(either(1, 2, 3) .. " " .. either(nil, 2, 3)) --> 4 9
local function deep(t) return t.a.b end
local inherits = setmetatable({}, {__index = {a = {b = 1}, b = 2}})
printh(deep({a = {b = 3}}) .. deep(inherits) .. deep({a = inherits})) --> 312

-- A new field may not go straight in where a metatable has a say.
local guarded = setmetatable({a = 1, b = 2, c = 3}, {__newindex = function(_, key) printh(key) end})
for t in all({guarded, {a = 1, b = 2, c = 3}, {}}) do
  t.d = 4 --> d
  t.e = t.d --> e
  printh(tostr(t.e) .. tostr(t.f)) --> [nil][nil]
end
--> 4[nil]
--> 4[nil]

-- Several results, for a caller that wants as many, fewer or more.
local function pair(x)
  local y = x + 1
  return function() return y end, y
end
local get, second = pair(1)
local only = pair(5)
local _, fourth, none = pair(3)
printh(get() .. second .. only() .. fourth .. tostr(none)) --> 2264[nil]
