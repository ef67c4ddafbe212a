-- the cart browser: lists of
-- labels. the host has the carts.

#include menu.lua

tabs={"recent","demos","files","new","quit"}
quit_tab=#tabs
tabs_y,grid_y=15,26

function _init()
 use_menu_palette()
 open_tab(host("first_list"))
end

function open_tab(number)
 tab=number
 grid=tab==quit_tab and new_grid(0) or new_grid(host("open_list",tab))
end

function _update()
 read_mouse()
 local clicked=clicked_choice(tabs,tabs_y)
 if clicked==quit_tab then
  host("quit")
 elseif clicked then
  open_tab(clicked)
  on_tabs=false
 elseif on_tabs and not (mouse.moved or mouse.clicked) then
  update_tabs()
 else
  update_carts()
 end
 if (grid.count==0) on_tabs=true
 host("select",on_tabs and 0 or grid.selected)
end

function update_tabs()
 local turn=pressed_axis(⬅️,➡️)
 if turn!=0 then
  open_tab((tab+turn-1)%#tabs+1)
 elseif btnp(❎) then
  host("close")
 elseif btnp(🅾️) and tab==quit_tab then
  host("quit")
 elseif btnp(⬇️) or btnp(🅾️) then
  on_tabs=false
 end
end

function update_carts()
 on_tabs=btnp(❎) or btnp(⬆️) and grid.selected<=grid_columns
 if mouse.clicked and pencil_box() and mouse_in(pencil_box()) then
  host("edit",grid.selected)
 elseif update_grid(grid,grid_y) then
  -- a folder gives a new listing.
  local count,selected=host("choose",grid.selected)
  if (count) grid=new_grid(count,selected)
 end
end

-- the selected cart has a
-- pencil below it, to edit it.
function pencil_box()
 local _,kind=host("entry",grid.selected)
 if (on_tabs or kind!="cart") return
 local x,y=cell_corner(grid,grid.selected,grid_y)
 return x+cell_size-5,y+cell_size+1,9,7
end

function draw_pencil(x,y,w,h)
 if (not x) return
 pill(x,y,w,h,mouse_in(x,y,w,h) and ink or accent)
 print("\^.\16\56\28\10\6\0\0\0",x+1,y+1,night)
end

function _draw()
 draw_sky("cantrip")
 print(host("help_key").." keys",1,1,dim)
 draw_choices(tabs,tab,tabs_y,on_tabs)
 draw_grid(grid,grid_y,not on_tabs,draw_entry)
 draw_pencil(pencil_box())
 if tab==quit_tab then
  return draw_footer("leave cantrip","","⬅️➡️ shelf  🅾️ quit")
 elseif grid.count==0 then
  print_centred("nothing here yet",64,56,ink)
  print_centred("drop a cart on this window",64,66,dim)
 end
 if on_tabs then
  local back=host("can_close") and "  ❎ back to game" or "  ⬇️ carts"
  draw_footer(host("list_name"),grid.count==1 and "1 item" or grid.count.." items","⬅️➡️ shelf"..back)
 else
  local _,kind=host("entry",grid.selected)
  local title,note=host("cover",grid.selected)
  local hint=kind=="cart" and "🅾️ play  "..host("edit_key").." edit"
   or kind=="template" and "🅾️ start" or "🅾️ open"
  draw_footer(title,note,hint.."  ❎ back")
 end
end

function draw_entry(i,x,y)
 local name,kind=host("entry",i)
 if kind=="folder" or kind=="parent" then
  draw_folder(x,y,kind=="parent")
 elseif not host("show_label",i,x,y,cell_size) then
  draw_blank_cart(x,y,name)
 end
 return name,i==grid.selected and pencil_box() and 10
end

function draw_folder(x,y,is_parent)
 pill(x+5,y+7,10,5,4)
 pill(x+5,y+9,22,15,4)
 pill(x+5,y+12,22,13,9)
 if (is_parent) print("⬆️",x+12,y+16,4)
end

-- for a cart with no label.
function draw_blank_cart(x,y,name)
 pill(x+7,y+4,18,24,dim)
 rectfill(x+9,y+6,x+22,y+21,night)
 print_centred("\^w\^t"..sub(name,1,1),x+16,y+9,8+ord(name)%7)
 for pin=0,4 do
  rectfill(x+9+pin*3,y+25,x+10+pin*3,y+27,accent)
 end
end
