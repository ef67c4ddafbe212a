pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- tables and iteration
#include tap.lua

local function collect(...)
  local found = {}
  for value in ... do found[#found + 1] = value end
  return found
end

case("add: appends or inserts, and returns the value", function()
  local list = {}
  is(add(list, "b"), "b")
  add(list, "d")
  holds(list, "'b','d'")
  is(add(list, "a", 1), "a")
  add(list, "c", 3.5)
  holds(list, "'a','b','c','d'")
  add(list, "e", 5)
  add(list, "f", nil)
  holds(list, "'a','b','c','d','e','f'")
  are("", add(list))
  is(#list, 6)
end)

case("del: removes the first match and returns it", function()
  local list = { 5, 7, 5, 9 }
  is(del(list, 5), 5)
  holds(list, "7,5,9")
  is(del(list, 6), nil)
  is(del(list, "7"), nil)
  is(del(list, 9), 9)
  holds(list, "7,5")
end)

case("deli: removes by index, by default the last", function()
  local list = { 10, 20, 30, 40, 50 }
  is(deli(list), 50)
  is(deli(list, 1), 10)
  is(deli(list, 2.5), 30)
  holds(list, "20,40")
  deli(list, nil)
  holds(list, "20,40")
end)

case("add, del, deli, count: ignore a nil table or a missing element", function()
  local list = { 1, 2 }
  are("", add(nil, 1))
  are("", del(nil, 1))
  are("", deli(nil))
  are("", count(nil))
  are("", del(list, 7))
  are("", deli({}))
  are("", deli(list, 3))
  are("", deli(list, 0))
  are("[nil]", add(list, nil))
  holds(list, "1,2")
end)

case("count: gives the length, or how many match", function()
  is(count({}), 0)
  is(count({ 3, 3, 8, name = 3 }), 3)
  is(count({ 3, 3, 8, name = 3 }, 3), 2)
  is(count({ 3, 3, 8 }, 4), 0)
  is(count({ true, false, false }, false), 2)
  are("", count(nil))
  are("", count("text"))
end)

case("all: visits elements and characters in order", function()
  holds(collect(all({ 4, 4, 6, name = 1 })), "4,4,6")
  holds(collect(all({})), "")
  holds(collect(all("hey")), "'h','e','y'")
end)

case("all: lets the loop delete the current element or a later one", function()
  local list, seen = { 1, 2, 3, 4, 5 }, {}
  for n in all(list) do
    add(seen, n)
    if (n == 2) del(list, 2)
    if (n == 3) del(list, 4)
  end
  holds(seen, "1,2,3,5")
  holds(list, "1,3,5")
end)

unverified("all: goes past false", function()
  holds(collect(all({ 1, false, 3 })), "1,false,3")
end)

case("all: skips holes and sees additions", function()
  holds(collect(all(nil)), "")
  holds(collect(all({ 1, nil, 3, 4 })), "1,3,4")
  local list = { 1 }
  for n in all(list) do
    if (n < 4) add(list, n + 1)
  end
  holds(list, "1,2,3,4")
end)

case("all: misses nothing when an earlier element is deleted", function()
  local list, seen = { 10, 20, 30, 40, 50 }, {}
  for n in all(list) do
    add(seen, n)
    if (n == 40) del(list, 20)
  end
  holds(seen, "10,20,30,40,50")
end)

case("foreach: calls a function that may delete", function()
  local list, total = { 1, 2, 4, 8 }, 0
  foreach(list, function(n)
    total += n
    del(list, n)
  end)
  is(total, 15)
  is(#list, 0)
end)

unverified("foreach: returns nothing, and its function may yield", function()
  are("", foreach({ 1 }, abs))
  local walk = cocreate(function() foreach({ "x", "y" }, function(v) yield(v) end) end)
  are("true,'x'", coresume(walk))
  are("true,'y'", coresume(walk))
end)

case("pairs: visits every key, the array first", function()
  local total = 0
  for key, value in pairs({ a = 1, bc = 10, def = 100 }) do total += #key * value end
  is(total, 321)
  local keys = collect(pairs({ "p", "q", "r", name = "s" }))
  holds(keys, "1,2,3,'name'")
  holds(collect(pairs(nil)), "")
  are("", pairs(nil)())
end)

case("pairs: orders number keys by lua 5.2's table layout", function()
  local function order(...)
    local set = {}
    for key in all({ ... }) do set[key] = true end
    return collect(pairs(set))
  end
  holds(order(100, 200, 300, 400), "300,100,200,400")
  holds(order(400, 300, 200, 100), "300,400,200,100")
  -- four nodes, and a key's home is its raw bits modulo 3.
  holds(order(50, 40, 30), "30,40,50")
end)

case("pairs: lets the loop clear keys", function()
  local set, visits = { a = 1, b = 2, c = 3, 4, 5 }, 0
  for key in pairs(set) do
    set[key] = nil
    visits += 1
  end
  is(visits, 5)
  is(next(set), nil)
end)

case("next: steps through a table", function()
  are("1,'a'", next({ "a", "b" }))
  are("2,'b'", next({ "a", "b" }, 1))
  is(next({ "a", "b" }, 2), nil)
  are("'k',7", next({ k = 7 }))
end)

case("ipairs, inext: stop at the first nil", function()
  holds(collect(ipairs({ 7, 8, nil, 9 })), "1,2")
  holds(collect(inext, { 7, false, 9 }), "1,2,3")
  are("1,7", inext({ 7, 8 }))
  are("2,8", inext({ 7, 8 }, 1))
  is(inext({ 7, 8 }, 2), nil)
end)

case("ipairs: takes nil as an empty table", function()
  holds(collect(ipairs(nil)), "")
end)

unverified("unpack, next: take a non-table as an empty table", function()
  are("", unpack(nil))
  is(next(5), nil)
end)

case("pack, unpack: carry holes", function()
  is(pack().n, 0)
  is(pack(nil, nil).n, 2)
  is(pack("a", "b")[2], "b")
  are("1,2,3", unpack({ 1, 2, 3 }))
  are("2,3", unpack({ 1, 2, 3 }, 2))
  are("3,[nil]", unpack({ 1, 2, 3 }, 3, 4))
  are("", unpack({ 1, 2, 3 }, 3, 2))
  are("1,[nil],3", unpack(pack(1, nil, 3)))
  are("1,2", unpack({ 1, 2, n = 5 }))
end)

case("select: counts or skips arguments", function()
  is(select("#"), 0)
  is(select("#", nil, nil), 2)
  are("'b','c'", select(2, "a", "b", "c"))
  are("", select(4, "a", "b", "c"))
end)

unverified("select: counts negatives from the end", function()
  are("'c'", select(-1, "a", "b", "c"))
end)

case("length: finds a border by bisection", function()
  is(#{}, 0)
  is(#{ [0] = 1, name = 2 }, 0)
  is(#{ nil, nil, 3 }, 3)
  is(#{ 1, nil, 3, nil }, 1)
  is(#{ 1, 2, 3, nil }, 3)
  is(#{ [1] = 1, [2] = 2, [4] = 4 }, 4)
end)

case("keys: differ by type and by fraction", function()
  local key = {}
  local set = { [1] = "number", ["1"] = "string", [1.5] = "fraction", [key] = "table", [true] = "boolean" }
  is(set[2 / 2], "number")
  is(set["1"], "string")
  is(set[3 / 2], "fraction")
  is(set[key], "table")
  is(set[{}], nil)
  is(set[true], "boolean")
  is(set[nil], nil)
  fails(function() set[nil] = 1 end)
end)

case("constructors: expand only a final call", function()
  local function two() return 1, 2 end
  holds({ two(), two() }, "1,1,2")
  holds({ (two()) }, "1")
  holds({ 5; 6, name = 7, 8, }, "5,6,8")
end)

done()
