pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- the cpu meter, against readings that were published for pico-8 0.2.6
#include tap.lua

local function print_all(count, text)
  for i = 1, count do print(text, i % 128, 60, 7) end
end

local readings = {
  { "one full rectfill", 0.04, function() rectfill(0, 0, 127, 127, 2) end },
  { "a rectfill for each row", 0.05, function()
    for y = 0, 127 do rectfill(0, y, 127, y, 2) end
  end },
  { "a pset for each pixel", 1.08, function()
    for y = 0, 127 do for x = 0, 127 do pset(x, y, 2) end end
  end },
  { "the same, coloured by row", 1.2, function()
    for y = 0, 127 do for x = 0, 127 do pset(x, y, y % 16) end end
  end },
  { "the same, coloured at random", 2.84, function()
    for y = 0, 127 do for x = 0, 127 do pset(x, y, flr(rnd(16))) end end
  end },
  { "256 prints of a one-off glyph", 0.36, function()
    for y = 0, 127, 8 do for x = 0, 127, 8 do print("\^:183c7effff7e3c18", x, y, 3) end end
  end },
  { "the same, each made with 8 tostr and 16 string indexings", 1.48, function()
    for cell = 0, 255 do
      local glyph = "\^:"
      for row = 1, 8 do
        local digits = tostr(flr(rnd(256)), 1)
        glyph ..= digits[5] .. digits[6]
      end
      print(glyph, cell % 16 * 8, cell \ 16 * 8, 3)
    end
  end },
  { "651 prints of one character", 0.54, function() print_all(651, "a") end },
  { "21 prints of 31 characters", 0.15, function()
    print_all(21, "abcdefghijklmnopqrstuvwxyz01234")
  end }
}
local found = {}

local function system_cycles(f)
  local function share_of(calls)
    local before = stat(2)
    for i = 1, calls do f(2) end
    return stat(2) - before
  end
  -- a frame at 60 fps has 139,810 cycles
  return flr((share_of(1000) - share_of(0)) * 139.81 + 0.5)
end

local function check()
  unverified("sqrt: costs 28 system cycles", function() is(system_cycles(sqrt), 28) end)
  unverified("rnd: costs 8 system cycles", function() is(system_cycles(rnd), 8) end)
  for i, reading in ipairs(readings) do
    local name, expected = unpack(reading)
    unverified("stat: the meter for " .. name, function()
      local margin = max(expected / 10, 0.01)
      between(found[i], expected - margin, expected + margin)
    end)
  end
  done()
end

function _update60() end

-- each reading was taken with a cleared screen and a caption
function _draw()
  local reading = readings[#found + 1]
  if not reading then return check() end
  cls()
  print("a caption of the usual length", 0, 0, 7)
  reading[3]()
  add(found, stat(1))
end
