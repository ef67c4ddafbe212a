pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- pixels, lines, rectangles, circles and ovals
#include tap.lua

case("cls: fills the screen and frees the clip", function()
  clip(2, 2, 4, 4)
  cls(19)
  are("51,51", peek(0x6000), peek(0x7fff))
  are("0,0,128,128", peek(0x5f20, 4))
  cls()
  shows_nothing()
end)

unverified("cls: ignores the draw state and keeps the pen", function()
  pal(2, 9)
  fillp(0xffff.8)
  color(4)
  cursor(30, 40)
  cls(2)
  is(peek(0x6000), 0x22)
  are("0,4,0,0", peek(0x5f24, 4))
end)

case("pset, pget: floor their coordinates", function()
  pset(1.9, 0.9, 12)
  is(pget(1.2, 0.5), 12)
  is(pget(0, 0), 0)
  shows(".c")
  pset(127, 127, 3)
  shows("3", 127, 127)
end)

case("pset, pget: stop at the screen's edge", function()
  pset(-0.5, 5, 7)
  pset(128, 5, 7)
  pset(5, -1, 7)
  pset(5, 128, 7)
  shows_nothing()
  cls(5)
  are("0,0,0", pget(-1, 0), pget(128, 0), pget(0, 128))
end)

case("pset: takes the pen, and a colour becomes the pen", function()
  pset(0, 0)
  pset(1, 0, 10.7)
  pset(2, 0)
  pset("3", "0", "2")
  shows("6aa2")
end)

case("rect, rectfill: include both corners, in any order", function()
  rect(0, 0, 3, 2, 1)
  shows("1111 1..1 1111")
  rect(3.5, 2.5, 0.5, 0.5, 2)
  shows("2222 2..2 2222")
  rectfill(3, 0, 1, 1, 3)
  shows(".333 .333")
  rect(1, 1, 1, 1, 4)
  rectfill(3, 1, 3, 1, 5)
  shows(".... .4.5")
end)

case("rect, rectfill: are cut at the screen's edge", function()
  rect(-5, -5, 2, 1, 7)
  shows("..7 777")
  rectfill(126, 127, 30000, 30000, 8)
  shows("88", 126, 127)
  rectfill(-30000, -30000, 30000, 30000, 1)
  are("17,17", peek(0x6000), peek(0x7fff))
end)

case("line: includes both ends", function()
  line(3, 0, 0, 0, 7)
  shows("7777")
  line(1, 0, 1, 2, 7)
  shows(".7 .7 .7")
  line(2, 0, 0, 2, 7)
  shows("..7 .7. 7..")
  line(1, 0, 1, 0, 7)
  shows(".7")
end)

case("line: steps from its upper end by a truncated slope", function()
  line(0, 0, 4, 1, 7)
  shows("77... ..777")
  line(4, 1, 0, 0, 7)
  shows("77... ..777")
  line(4, 0, 0, 1, 7)
  shows("...77 777..")
  line(0, 0, 6, 1, 7)
  shows("7777... ....777")
  line(0, 0, 1, 2, 7)
  shows("7. .7 .7")
  line(1, 0, 0, 2, 7)
  shows(".7 .7 7.")
end)

case("line: keeps its pixels when cut", function()
  line(-4, 0, 4, 2, 7)
  shows("..... 77... ..777")
end)

case("line: starts from 0, 0 at power-on, and a bare call keeps the last end", function()
  line(2, 0, 5)
  shows("555")
  line()
  are("2,0", peek2(0x5f3c, 2))
end)

case("line, 0x5f35, 0x5f3c, 0x5f3e: continue from the last end", function()
  line(0, 0, 2, 0, 8)
  are("2,0,0", peek2(0x5f3c), peek2(0x5f3e), peek(0x5f35))
  line(2, 2, 9)
  line(0, 2)
  shows("889 ..9 999")
  line()
  is(peek(0x5f35), 1)
  line(1, 0, 7)
  is(peek(0x5f35), 0)
  shows_nothing()
  line(3, 0)
  shows(".777")
  poke2(0x5f3c, 0, 1)
  line(1, 1)
  shows(".. 77")
end)

case("circ, circfill: small radii", function()
  circ(0, 0, 0, 7)
  shows("7")
  circ(1, 1, 1, 7)
  shows(".7. 7.7 .7.")
  circfill(1, 1, 1.9, 7)
  shows(".7. 777 .7.")
  circ(2, 2, 2, 7)
  shows(".777. 7...7 7...7 7...7 .777.")
  circ(3, 3, 3, 7)
  shows [[
    ..777..
    .7...7.
    7.....7
    7.....7
    7.....7
    .7...7.
    ..777..]]
  circ(5, 5, -0.5, 7)
  circfill(5, 5, -1, 7)
  shows_nothing()
end)

-- how far each row of a shape reaches to the right of (x, y), going down.
local function reach(x, y)
  local widths = {}
  while pget(x, y) != 0 do
    local n = 0
    while pget(x + n + 1, y) != 0 do n += 1 end
    add(widths, n)
    y += 1
  end
  cls()
  return widths
end

case("circfill: half-widths of its rows", function()
  for radius, widths in ipairs({
    "1,0", "2,2,1", "3,3,2,1", "4,4,3,3,1", "5,5,5,4,3,2", "6,6,6,5,4,3,2",
    "7,7,7,6,6,5,4,2", "8,8,8,7,7,6,5,4,2",
  }) do
    circfill(20, 20, radius, 7)
    holds(reach(20, 20), widths)
  end
end)

unverified("circfill, 0x5f36: a default radius, and even diameters by bit 1", function()
  circfill(20, 20)
  holds(reach(20, 20), "4,4,3,3,1")
  poke(0x5f36, 2)
  circfill(1, 1, 1.5, 7)
  shows(".77. 7777 7777 .77.")
end)

case("oval, ovalfill: fit their box", function()
  oval(0, 0, 4, 4, 7)
  shows(".777. 7...7 7...7 7...7 .777.")
  oval(3, 3, 0, 0, 7)
  shows(".77. 7..7 7..7 .77.")
  ovalfill(0, 0, 8, 4, 7)
  shows [[
    ..77777..
    .7777777.
    777777777
    .7777777.
    ..77777..]]
  oval(0, 0, 4, 1, 7)
  shows("77777 77777")
  ovalfill(1, 0, 1, 2, 7)
  shows(".7 .7 .7")
end)

case("rrect, rrectfill: take a size", function()
  rrectfill(1, 0, 3, 2, 0, 7)
  shows(".777 .777")
  rrect(0, 0, 4, 3, 0, 9)
  shows("9999 9..9 9999")
  rrectfill(5, 5, 0, 4, 0, 7)
  rrect(5, 5, 4, -1, 0, 7)
  shows_nothing()
end)

unverified("rrect, rrectfill: cut corners from a circle one larger", function()
  rrect(0, 0, 6, 5, 1, 7)
  shows(".7777. 7....7 7....7 7....7 .7777.")
  for radius, expected in ipairs({ "1", "2,1", "3,1,1", "3,2,1", "4,3,2,1", "5,3,2,1,1" }) do
    rrectfill(0, 0, 30, 30, radius, 7)
    local cuts = {}
    for y = 0, 9 do
      local x = 0
      while x < 30 and pget(x, y) == 0 do x += 1 end
      if (x > 0) add(cuts, x)
    end
    holds(cuts, expected)
    cls()
  end
end)

case("rectfill, circfill, ovalfill, rrectfill, 0x5f34: bit 1 allows inverted fills", function()
  local function corner_and_centre(draw, ...)
    cls()
    draw(...)
    return pget(0, 0), pget(20, 20)
  end
  are("0,5", corner_and_centre(circfill, 20, 20, 6, 0x1805))
  poke(0x5f34, 2)
  are("0,5", corner_and_centre(circfill, 20, 20, 6, 0x0805))
  are("5,0", corner_and_centre(circfill, 20, 20, 6, 0x1805))
  are("5,0", corner_and_centre(rectfill, 10, 10, 30, 30, 0x1805))
  are("5,0", corner_and_centre(ovalfill, 10, 15, 30, 25, 0x1805))
  are("5,0", corner_and_centre(rrectfill, 10, 10, 20, 20, 2, 0x1805))
end)

unverified("circ, circfill: only a fill is inverted, within the clip", function()
  poke(0x5f34, 2)
  circ(1, 1, 1, 0x1807)
  shows(".7. 7.7 .7.")
  clip(0, 0, 3, 3)
  circfill(1, 1, 1, 0x1807)
  shows("7.7 ... 7.7")
end)

unverified("pset, line, rect, circ: return nothing, and set the pen though unseen", function()
  are("", pset(-9, -9, 1))
  is(peek(0x5f25), 1)
  are("", line(-9, -9, -5, -5, 2))
  is(peek(0x5f25), 2)
  are("", rect(-9, -9, -5, -5, 3))
  is(peek(0x5f25), 3)
  are("", circ(-9, -9, 2, 4))
  is(peek(0x5f25), 4)
end)

unverified("rectfill, circ, color: a nil colour or radius is 0, not the default", function()
  rectfill(0, 0, 2, 0, 7)
  rectfill(1, 0, 1, 0, nil)
  shows("7.7")
  circ(0, 0, nil, 8)
  shows("8")
  color(nil)
  is(color(), 0)
end)

done()
