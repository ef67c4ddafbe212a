pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- what api_test.lua tests. it takes names from the test api and the cart api.
local speed=1
first_random=rnd()
frames,hold,expect=100,"the cart's",false
function test() return "the cart's" end
count,pairs,type,add="replaced","replaced","replaced","replaced"

function _init()
 cartdata("subject")
 poke(0x5f2d,1)
 player={x=34,y=0}
 updates,jumps,clicks,typed=0,0,{},""
end

function _update()
 updates+=1
 frames+=1
 if (btn(➡️)) player.x+=speed
 if (btn(⬇️)) player.y+=1
 if (btnp(❎)) run("again")
 if btnp(🅾️) then
  jumps+=1
  sfx(3)
  printh("jump "..jumps)
 end
 if (stat(34)>0) clicks[#clicks+1]=stat(32)..","..stat(33)..","..stat(34)
 while (stat(30)) typed..=stat(31)
end

function _draw()
 cls()
 circfill(player.x,64,3,8)
end
