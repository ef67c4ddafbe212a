pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- shows what it finds of an earlier run, then saves in both ways
local found=cartdata("sample_saver")
printh(tostr(found).." "..dget(0).." "..dget(63).." "..peek(0x2000).." "..peek(1))
dset(0,9000)
dset(63,-1.5)
poke(0x2000,42)
cstore(0x2000,0x2000,1)
presses=0
menuitem(1,"count",function() printh("presses "..presses) end)
function _update()
 if (btnp(4)) presses+=1 printh("press "..presses.." at "..flr(rnd(100)))
end
function _draw() cls(1) end
__gfx__
00700000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
