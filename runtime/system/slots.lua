-- the state slots: pick one, then
-- load it or save over it.

#include menu.lua

ways_y,actions_y=15,117

function _init()
 use_menu_palette()
 grid=new_grid(host("slots"))
end

-- above the slots are the ways back:
-- undo, and the place where the game
-- was last left. way is the chosen one.
function read_ways_back()
 local undo,can_go_on=host("ways_back")
 ways={}
 if (undo!="") add(ways,undo)
 if (can_go_on) add(ways,"go on")
 grid_y=#ways>0 and 26 or 20
 way=way and #ways>0 and min(way,#ways) or nil
end

function _update()
 read_mouse()
 read_ways_back()
 local clicked=clicked_choice(ways,ways_y)
 if actions then
  update_actions()
 elseif clicked or way and btnp(🅾️) then
  host(ways[clicked or way]=="go on" and "go_on" or "undo")
 elseif way and not (btnp(❎) or mouse.clicked) then
  way=not (btnp(⬇️) or mouse.moved) and way+pressed_axis(⬅️,➡️) or nil
  way=way and mid(1,way,#ways)
 elseif #ways>0 and btnp(⬆️) and grid.selected<=grid_columns then
  way=1
 elseif btnp(❎) then
  host("close")
 elseif update_grid(grid,grid_y) then
  local used=host("slot",grid.selected)
  actions=used and {"load","save over","cancel"} or {"save","cancel"}
  action=1
 end
end

function update_actions()
 local clicked=clicked_choice(actions,actions_y)
 action=clicked or mid(1,action+pressed_axis(⬅️,➡️),#actions)
 if btnp(🅾️) or clicked then
  local name=actions[action]
  if (name!="cancel") host(name=="load" and "load" or "save",grid.selected)
  actions=nil
 elseif btnp(❎) then
  actions=nil
 end
end

function _draw()
 draw_sky("states")
 read_ways_back()
 draw_choices(ways,way,ways_y,true)
 draw_grid(grid,grid_y,not way,draw_slot)
 local _,note,_,day,time=host("slot",grid.selected)
 if way then
  local is_undo=ways[way]!="go on"
  draw_footer(ways[way],is_undo and "put things back as they were" or "from where you last left it","🅾️ choose  ❎ back")
 elseif actions then
  rectfill(0,107,127,127,panel)
  print_centred("slot "..grid.selected,64,109,ink)
  draw_choices(actions,action,actions_y,true)
 else
  draw_footer("slot "..grid.selected..(day!="" and "  "..day.." "..time or ""),note,"🅾️ load or save  ❎ back")
 end
end

function draw_slot(i,x,y)
 if not host("show_thumbnail",i,x,y,cell_size) then
  print_centred(host("slot",i) and "invalid" or "empty",x+16,y+13,dim)
 end
 local _,_,day=host("slot",i)
 return day=="" and tostr(i) or i..": "..day
end
