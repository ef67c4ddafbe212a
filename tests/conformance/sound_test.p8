pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- sfx, music and what stat says of them. pico-8 mixes no sound under -x, so no case waits
#include tap.lua

-- gives sounds 0 to 7 a slow note throughout, and patterns 0 and 1 some of them.
local function prepare()
  sfx(-1)
  music(-1)
  for sound = 0, 7 do
    local address = 0x3200 + 68 * sound
    for note = 0, 31 do poke2(address + 2 * note, 0x0218) end
    poke(address + 64, 0, 255, 0, 0)
  end
  poke(0x3100, 4, 5, 0x42, 0x43, 6, 0x41, 0x42, 7)
end

local function channels() return stat(46), stat(47), stat(48), stat(49) end

case("stat: reports silence as -1", function()
  prepare()
  are("-1,-1,-1,-1", channels())
  for code = 50, 56 do is(stat(code), -1) end
  is(stat(57), false)
end)

case("sfx: plays on the channel given, replacing what was there", function()
  prepare()
  sfx(1, 2)
  sfx(2, 0)
  are("2,-1,1,-1", channels())
  sfx(3, 2)
  are("2,-1,3,-1", channels())
  are("2,-1,3,-1", stat(16), stat(17), stat(18), stat(19))
end)

case("sfx: returns the channel that it took", function()
  prepare()
  are("3", sfx(1, 3))
  are("0", sfx(2))
end)

case("sfx: plays each sound on one channel only", function()
  prepare()
  sfx(1)
  are("1,-1,-1,-1", channels())
  sfx(1, 3)
  are("-1,-1,-1,1", channels())
end)

case("sfx: starts at an offset", function()
  prepare()
  sfx(1, 0)
  sfx(2, 1, 12)
  sfx(3, 2, 50)
  are("0,12,31,-1", stat(50), stat(51), stat(52), stat(53))
  is(stat(21), 12)
end)

case("sfx: negative numbers stop and release", function()
  prepare()
  for channel = 0, 3 do sfx(channel + 1, channel) end
  sfx(-1, 1)
  are("1,-1,3,4", channels())
  sfx(3, -2)
  are("1,-1,-1,4", channels())
  sfx(-2, 0)
  are("1,-1,-1,4", channels())
  sfx(-1)
  are("-1,-1,-1,-1", channels())
end)

unverified("sfx: takes the lowest free channel, and ignores bad numbers", function()
  prepare()
  sfx(1, 1)
  sfx(2)
  sfx(3)
  sfx(64, 3)
  sfx(4, 4)
  are("2,1,3,-1", channels())
end)

case("music: starts and stops a pattern at once", function()
  prepare()
  music(1)
  are("6,-1,-1,7", channels())
  are("1,0,true", stat(54), stat(55), stat(57))
  is(stat(24), 1)
  music(0)
  are("4,5,-1,-1", channels())
  music(-1)
  are("-1,false", stat(54), stat(57))
end)

case("music: an empty pattern starts nothing", function()
  prepare()
  music(9)
  are("-1,false", stat(54), stat(57))
end)

case("music, sfx: a sound covers the music, which goes on", function()
  prepare()
  music(0)
  sfx(1, 1)
  are("4,1,-1,-1", channels())
  sfx(-1)
  are("0,true", stat(54), stat(57))
end)

case("music, sfx: with every channel in the song, a sound takes the first", function()
  prepare()
  poke(0x3100, 4, 5, 6, 7)
  music(0)
  sfx(1)
  are("1,5,6,7", channels())
end)

case("music, sfx: reserved channels are taken only by number", function()
  prepare()
  music(0, 0, 0b0111)
  sfx(1)
  are("4,5,-1,1", channels())
  sfx(2, 0)
  is(stat(46), 2)
end)

case("print: plays a sound, or writes one first", function()
  prepare()
  print("\a3")
  is(stat(46), 3)
  print("\a7s9i2v3x1c2.e")
  local sound = 0x3200 + 68 * 7
  is(peek(sound + 65), 9)
  is(peek2(sound), 24 | 2 << 6 | 3 << 9 | 1 << 12)
  is(peek2(sound + 2) >> 9 & 7, 0)
  is(peek2(sound + 4) & 63, 28)
end)

case("serial: queues samples on channel 0x808", function()
  memset(0x4300, 128, 100)
  flip()
  is(stat(108), 0)
  serial(0x808, 0x4300, 100)
  is(stat(108), 100)
  is(serial(0x900, 0x4300, 4), 0)
end)

prepare()
done()
