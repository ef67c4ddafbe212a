-- the state slots: pick one, then
-- load it or save over it.

#include menu.lua

grid_y,actions_y=20,117

function _init()
 use_menu_palette()
 grid=new_grid(host("slots"))
end

function _update()
 read_mouse()
 if actions then
  update_actions()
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
 draw_grid(grid,grid_y,true,draw_slot)
 local _,note=host("slot",grid.selected)
 if actions then
  rectfill(0,107,127,127,panel)
  print_centred("slot "..grid.selected,64,109,ink)
  draw_choices(actions,action,actions_y,true)
 else
  draw_footer("slot "..grid.selected,note,"🅾️ load or save  ❎ back")
 end
end

function draw_slot(i,x,y)
 if not host("show_thumbnail",i,x,y,cell_size) then
  print_centred(host("slot",i) and "invalid" or "empty",x+16,y+13,dim)
 end
 return tostr(i)
end
