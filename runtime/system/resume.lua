-- a game has been opened again:
-- go on, or start it afresh?

#include menu.lua

choices,choices_y={"go on","start again"},107

function _init()
 use_menu_palette()
 chosen=1
end

function _update()
 read_mouse()
 local clicked=clicked_choice(choices,choices_y)
 chosen=clicked or mid(1,chosen+pressed_axis(⬅️,➡️),#choices)
 if btnp(🅾️) or clicked then
  host(chosen==1 and "go_on" or "close")
 elseif btnp(❎) then
  host("leave")
 end
end

function _draw()
 draw_sky("welcome back")
 pill(27,17,74,74,panel)
 host("show_picture",28,18,72)
 local played,day,time=host("place")
 print_centred("played for "..played,64,93,ink)
 print_centred(day.." "..time,64,100,dim)
 draw_choices(choices,chosen,choices_y,true)
 draw_hints("🅾️","choose","❎","library")
end
