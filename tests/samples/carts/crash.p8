pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- fails with all that a crash report must bring back
cartdata("sample_crash")
dset(0,dget(0)+1)
poke(0,@0+1)
cstore(0,0,1)
function _update()
 if (btn(5)) assert(false,dget(0).." "..@0 .." "..@0x5f85 .." "..stat(4)..stat(102).."!")
end
