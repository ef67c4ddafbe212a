pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- addresses, block moves, the cart's data and the registers
#include tap.lua

local at = 0x4300

case("peek, poke: store the low byte of the floor", function()
  poke(at, 200, 256 + 9, -2, 7.9, -0.5)
  are("200,9,254,7,255", peek(at, 5))
  is(peek(at + 1.9), 9)
  are("", peek(at, 0))
  are("", peek(at, -3))
  are("", peek(at, nil))
end)

case("peek2, poke2: are signed and little-endian, at any address", function()
  poke2(at + 1, 0x1234.ffff, -2)
  are("52,18,254,255", peek(at + 1, 4))
  are("4660,-2", peek2(at + 1, 2))
  is(peek2(at + 2), 0xfe12)
end)

case("peek4, poke4: keep the fraction first", function()
  poke4(at + 1, 0x0403.0201, -1.5)
  are("1,2,3,4", peek(at + 1, 4))
  is(peek4(at + 1), 0x0403.0201)
  is(select(2, peek4(at + 1, 2)), -1.5)
  is(peek2(at + 5), 0x8000)
end)

case("peek, poke: reach upper memory by negative numbers", function()
  poke(0xffff, 31)
  are("31,31", peek(-1), peek(-0.5))
  poke(0x7fff, 1, 2)
  is(peek(0x8000), 2)
  is(peek2(0x7fff), 0x201)
end)

case("peek, poke: move thousands of values in a call", function()
  memset(0x8000, 97, 8000)
  is(#{ peek(0x8000, 8000) }, 8000)
  local text = chr(peek(0x8000, 4000))
  poke(0xc000, ord(text, 1, #text))
  are("97,0", peek(0xc000 + 3999, 2))
end)

case("peek, poke: wrap past the top", function()
  poke(0xffff, 5, 6)
  is(peek(0), 6)
  is(peek2(0xffff), 0x605)
  poke2(0xffff, 0x0201)
  are("1,2", peek(0xffff, 2))
  poke4(0xfffd, 0x0a0b.0c0d)
  is(peek(0), 10)
  is(peek4(0xfffd), 0x0a0b.0c0d)
end)

unverified("poke: a missing value is 0", function()
  poke(at, 9)
  are("", poke(at))
  is(peek(at), 0)
  poke("0x4300", "12")
  is(peek(at), 12)
end)

case("memset: fills with the low byte", function()
  memset(at, 0, 5)
  memset(at + 1, 0x107.8, 3.9)
  are("0,7,7,7,0", peek(at, 5))
  memset(at, 9, 0)
  memset(at, 9, -1)
  is(peek(at), 0)
end)

case("memcpy: is safe when ranges overlap", function()
  poke(at, 1, 2, 3, 4, 5)
  memcpy(at + 1, at, 4)
  are("1,1,2,3,4", peek(at, 5))
  memcpy(at, at + 2, 3)
  are("2,3,4,3,4", peek(at, 5))
  memcpy(at, at + 1, -1)
  is(peek(at), 2)
  memcpy(0x9000, at, 2)
  are("2,3", peek(0x9000, 2))
end)

case("memset: wraps past the top of memory", function()
  memset(0xffff, 0xee, 2)
  are("238,238,67", peek(0xffff, 3))
end)

unverified("memcpy: stops at the top of memory", function()
  memcpy(0xffff, 0x2000, 2)
  are("10,33", peek(0xffff), peek(0))
end)

case("cart data: lies in memory by section", function()
  are("33,67", peek(0, 2))
  are("10,11", peek(0x2000, 2))
  is(peek(0x3001), 0x80)
  are("129,2,67,68", peek(0x3100, 4))
  is(peek2(0x3200), 0x18 | 3 << 6 | 5 << 9 | 2 << 12)
  is(peek2(0x3202), 0x8000 | 1 | 1 << 6 | 7 << 9)
  are("1,12,2,6", peek(0x3240, 4))
end)

case("reload: copies from the cart, whole or in part", function()
  memset(0, 0, 0x4300)
  reload(at, 0x2000, 2)
  are("10,11,0", peek(at), peek(at + 1), peek(0x2000))
  reload()
  are("33,10,12", peek(0), peek(0x2000), peek(0x3241))
end)

unverified("reload: stops where the code starts, and counts its bytes", function()
  poke(at, 9, 9, 9)
  reload(at, 0x42ff, 3)
  are("0,9,9", peek(at, 3))
  is(reload(at, 0, 6), 6)
end)

case("cstore: changes what reload finds", function()
  poke(at, 55, 10)
  cstore(0x2000, at, 1)
  is(peek(0x2000), 10)
  reload()
  are("55,11", peek(0x2000, 2))
  cstore(0x2000, at + 1, 1)
end)

case("cstore, reload: with a file leave this cart alone", function()
  poke(at, 66, 0)
  cstore(0x2000, at, 1, "conformance_scratch.p8")
  reload(at + 1, 0x2000, 1, "conformance_scratch.p8")
  is(peek(at + 1), 66)
  reload()
  is(peek(0x2000), 10)
end)

case("cartdata, dget, dset: 64 numbers at 0x5e00", function()
  is(type(cartdata("cantrip_conformance-1")), "boolean")
  dset(0, -1.25)
  dset(63, 0x1234.5678)
  are("-1.25", dget(0))
  is(peek4(0x5efc), 0x1234.5678)
  poke4(0x5e08, 7)
  is(dget(2), 7)
  is(dget(2.9), 7)
  are("0,0", dget(-1), dget(64))
end)

case("0x5f80: the pins are plain bytes", function()
  poke(0x5f80, 200)
  poke(0x5fff, 201)
  are("200,201", peek(0x5f80), peek(0x5fff))
end)

-- each register's address, and the bytes from there after reset.
local initial = {
  { 0x5f00, "16,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15" },
  { 0x5f10, "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15" },
  { 0x5f20, "0,0,128,128" },
  { 0x5f25, "6" },
  { 0x5f28, "0,0,0,0" },
  { 0x5f2c, "0" }, { 0x5f2d, "0" }, { 0x5f2e, "0" }, { 0x5f2f, "0" }, { 0x5f30, "0" },
  { 0x5f31, "0,0,0" },
  { 0x5f34, "0" }, { 0x5f35, "0" }, { 0x5f36, "0" }, { 0x5f37, "0" },
  { 0x5f38, "0,0,0,0" },
  { 0x5f3c, "0,0,0,0" },
  { 0x5f40, "0" }, { 0x5f41, "0" }, { 0x5f42, "0" }, { 0x5f43, "0" },
  { 0x5f54, "0,96,32,128" },
  { 0x5f58, "0,0,0,0" },
  { 0x5f5c, "0" }, { 0x5f5d, "0" }, { 0x5f5e, "255" }, { 0x5f5f, "0" },
  { 0x5f60, "0,1,18,19,36,21,214,103,72,73,154,59,220,93,142,239" },
  { 0x5f70, "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0" },
}

case("reset: restores each register, which until then reads back as written", function()
  for register in all(initial) do
    local address, bytes = unpack(register)
    local size = #split(bytes)
    memset(address, 0xd2, size)
    is(peek(address + size - 1), 0xd2)
    reset()
    are(bytes, peek(address, size))
  end
end)

case("reset: keeps the cursor and all other memory", function()
  local kept = { 0, 0x4300, 0x5f24, 0x5f26, 0x5f27, 0x5f80, 0x6000, 0x8000 }
  for address in all(kept) do poke(address, 77) end
  reset()
  for address in all(kept) do is(peek(address), 77) end
end)

done()
__gfx__
12340000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
__gff__
0080000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
__map__
0a0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
__sfx__
010c02061835201970000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
__music__
01 01024344
