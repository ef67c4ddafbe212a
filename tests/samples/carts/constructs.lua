-- Uses every construct of the language, and lingers in each scene for several frames so that a
-- state can be saved there. Samples and hashes were made from this file, so it must never change.

local function linger()
  for _ = 1, 20 do
    for _ = 1, 16000 do end
  end
end

local function scene(name, play)
  printh("scene " .. name)
  local text = ""
  for value in all({play()}) do text ..= " " .. tostr(value) end
  printh(name .. text)
end

scene("numeric_for", function()
  local sum = 0
  for i = 9, 1, -4 do
    for j = 0, 1, .5 do
      for _ = 1, 30000 do sum += 0x.0001 end
      sum += i * j
    end
  end
  return sum
end)

scene("while_repeat_goto", function()
  local a, b, c = 0, 0, 0
  while a < 5 do a += 0x.0004 end
  repeat
    local last = b
    b += 0x.0004
  until (function() return last end)() > 1
  ::again::
  c += 0x.0004
  if (c < 3) goto again
  while true do
    if c > 0 then break end
  end
  do goto done end
  c = nil
  ::done::
  return a, b, c
end)

scene("iterators", function()
  local list, sum = {3, 4, [9] = 5, name = 6}, 0
  for value in all(list) do linger() sum += value end
  for key, value in pairs(list) do linger() sum += value end
  for index, value in ipairs(list) do linger() sum += index * value end
  for index, value in inext, list do sum += index end
  for letter in all("ab") do linger() sum += ord(letter) end
  local function upto(last, at) if (at < last) linger() return at + 1 end
  for at in upto, 2, 0 do sum += at end
  return sum
end)

scene("foreach", function()
  local seen = ""
  foreach({"a", "b"}, function(letter) linger() seen ..= letter end)
  local proxy = setmetatable({}, {
    __index = function(_, at) if (at < 3) linger() return at end,
    __len = function() return 2 end
  })
  for value in all(proxy) do seen ..= value end
  return seen
end)

scene("varargs", function()
  local function inner(first, ...)
    linger()
    return select("#", ...), first, ...
  end
  local function tail(...) return inner(0, ...) end
  local packed = {1, tail(2, 3)}
  local a, b, c = (tail(4))
  return #packed, a, b == nil and c == nil, unpack(packed)
end)

scene("recursion", function()
  local function down(depth)
    if depth == 0 then linger() return 0 end
    local own = depth
    return down(depth - 1) + (function() return own end)()
  end
  return down(40)
end)

scene("arithmetic_metamethods", function()
  local class, sum = {}, 0
  for index, name in ipairs(split"add,sub,mul,div,idiv,mod,pow,and,or,xor,shl,shr,lshr,rotl,rotr,unm,not,peek,peek2,peek4,len") do
    class["__" .. name] = function()
      if (index % 5 == 1) linger()
      return index
    end
  end
  local o = setmetatable({}, class)
  return (o + 1) + (1 - o) + o * o + o / 2 + o \ 2 + o % 2 + o ^ 2, (o & 1) + (o | 1) + (o ^^ 1),
    (o << 1) + (o >> 1) + (o >>> 1) + (o <<> 1) + (o >>< 1), -o + ~o + @o + (%o) + $o + #o
end)

scene("other_metamethods", function()
  local function slow(result) return function() linger() return result end end
  local class = {
    __index = slow(1), __newindex = slow(), __call = slow(2), __eq = slow(true), __lt = slow(false),
    __concat = slow("joined"), __tostring = slow("text"),
    __pairs = function() linger() return next, {7} end
  }
  local a, b = setmetatable({}, class), setmetatable({}, class)
  a.x = 1
  local _, first = next({pairs(a)}, 1)
  return a.x, a(), a == b, a < b, a <= b, "x" .. a .. "y", tostr(a), first[1]
end)

scene("coroutines", function()
  local inner = cocreate(function(n)
    linger()
    n += yield(n + 1)
    flip()
    return n
  end)
  local outer = cocreate(function(...)
    local _, a = coresume(inner, ...)
    yield(a)
    local _, b = coresume(inner, 10)
    linger()
    return b.field
  end)
  local fresh = cocreate(abs)
  local _, a = coresume(outer, 5)
  linger()
  local ok = coresume(outer)
  return a, ok, costatus(inner), select(2, coresume(fresh, -8))
end)

scene("environments", function()
  local object = {x = 1, wait = linger}
  function object:grow(by)
    local _ENV = self
    x += by
    wait()
    x *= min(x, 3)
    return self
  end
  local deep = {path = {}}
  function deep.path.read(_ENV) wait() return x end
  _ENV.shared = object:grow(2).x
  return deep.path.read(object), shared
end)

scene("operators", function()
  local n, t, s = 7, {k = 1, 2}, "a"
  n += 1 n -= 2 n *= 3 n /= 2 n \= 2 n %= 3 n ^= 2 n |= 12 n &= 13 n ^^= 1
  n <<= 3 n >>= 1 n >>>= 1 n <<>= 4 n >><= 3
  s ..= n .. [[long]] .. "\x41\66\^w"
  t.k += (linger() or 1) t[1] *= 2
  local i = 1
  t[i], i, t.k = t.k, 2, linger()
  poke(0x4300, n) poke2(0x4302, -n) poke4(0x4304, 1.5)
  local truth = not n or n != 1 and n ~= 2 and n >= 0 and 1 <= n and n > 0 and s < "b"
  return n, #s, s[1], t[1], i, truth, @0x4300 + %0x4302 + $0x4304 + peek(0x4300),
    flr(n / 5) + ceil(.5) + sin(.25) + cos(0) + max(n, 1) + atan2(1, 0) + band(n, 0b11) + shl(1, i),
    2 * 3 + -1 ~ ~0
end)

scene("short_forms", function()
  local n = 0
  if (n == 0) linger() n += 1 else n = 50
  if (n == 2) n = 60 elseif (n == 1) n += 1
  while (n < 4) linger() n += 1
  if n == 4 do n += 1 end
  ?"text", 0, 0, 7
  local edge = ?"ab", 10, 20
  return n, edge
end)

scene("print_delay", function()
  print("a\^3b", 0, 30, 7)
  return pget(1, 30), pget(4, 30)
end)

scene("constructor", function()
  local function slow(n) linger() return n end
  local t = {
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
    27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50,
    51, slow(52); [slow(100)] = "a constant that is too long to be interned by lua", slow(53)
  }
  local keep = sget
  sget = slow
  local got = sget(4)
  sget = keep
  return #t, t[52], #t[100], got
end)

local updates = 0

function _init()
  scene("init", function() linger() return "done" end)
end

function _update()
  updates += 1
  if (updates == 1) scene("update", function() linger() return updates end)
  if (updates == 9) printh("the end") extcmd("shutdown")
end

local function _draw()
  if (updates == 1) scene("draw", function() linger() return updates end)
end
