-- the strip of the sprite sheet, a page at a time, from which sprites are chosen.

local top,page=88,0
first_shared_sprite=128

-- an area of the sheet, in sprites, which the sprite and map editors share. it
-- is_marked if it was selected as a block, by dragging or with shift.
chosen_sprites={x=1,y=0,w=1,h=1}
-- whether the sheet has been clicked more lately than a canvas.
sheet_has_focus=false

function sprite_at(column,row)
 return row*16+column
end

function chosen_sprite()
 return sprite_at(chosen_sprites.x,chosen_sprites.y)
end

function choose_sprite(sprite)
 chosen_sprites={x=sprite%16,y=sprite\16,w=1,h=1}
 page=sprite\64
end

function mark_sprites(area)
 chosen_sprites={x=area.x,y=area.y,w=area.w,h=area.h,is_marked=true}
end

-- chooses the sprite that is `stride` before or after. a and z stand in for q
-- and w on a french keyboard.
function run_sprite_keys(stride)
 local step=typed_axis("qa","wz")
 if (step!=0) choose_sprite((chosen_sprite()+step*stride)%256)
 if (pressed(key.escape)) forget_cut()
end

local function run_page_buttons(is_carrying)
 for i=0,3 do
  local x,shared=100+i*7,i*64>=first_shared_sprite
  local about="sprites "..i*64 .."-"..i*64+63 ..(shared and ", shared with map" or "")
  if (button(x,top-10,tostr(i),about,i==page,7,shared and 14 or nil)) page=i
  if (is_carrying and is_inside(mouse.x,mouse.y,x,top-10,7,button_size)) page=i
 end
end

-- x, y, w and h on the screen.
function sheet_box(area)
 return area.x*8,top+area.y*8-page*32,area.w*8,area.h*8
end

local function draw_frame(area,colour,is_dotted)
 local x,y,w,h=sheet_box(area)
 outline(x-2,y-2,w+4,h+4,well)
 if (is_dotted) fillp(dotted)
 outline(x-1,y-1,w+2,h+2,colour)
 fillp()
end

-- the drag that is under way: {column, row, carried, to}.
local drag

local function carried_area(column,row)
 local area=drag.carried
 return {
  x=mid(0,area.x+column-drag.column,16-area.w),
  y=mid(0,area.y+row-drag.row,16-area.h),
  w=area.w,h=area.h,
 }
end

local function finish_drag()
 local from,to=drag.carried,drag.to
 if from and from.x==to.x and from.y==to.y then
  choose_sprite(sprite_at(drag.column,drag.row))
 elseif from then
  move_sprites(from,to.x,to.y)
 end
 drag=nil
end

local function run_pointer(can_carry)
 if (drag and not mouse.down) finish_drag()
 if (not pointing_at(0,top,128,32)) return
 page=mid(0,page-mouse.wheel,3)
 local column,row=mid(0,mouse.x\8,15),page*4+mid(0,(mouse.y-top)\8,3)
 local sprite=sprite_at(column,row)
 local on_marked=can_carry and chosen_sprites.is_marked and not shift and contains(chosen_sprites,column,row)
 hint="sprite "..sprite_name(sprite)
  ..(on_marked and ". drag: move these" or sprite>=first_shared_sprite and ", shared with map" or ". drag: several")
 if mouse.clicked then
  drag={column=column,row=row,carried=on_marked and chosen_sprites}
  sheet_has_focus=true
 end
 if (not drag) return
 if drag.carried then
  drag.to=carried_area(column,row)
  hint="move to sprite "..sprite_name(sprite_at(drag.to.x,drag.to.y))
 elseif shift or column!=drag.column or row!=drag.row then
  mark_sprites(area_between(drag.column,drag.row,column,row))
 else
  choose_sprite(sprite)
 end
end

-- `framed` is the area to draw a frame around. where `can_carry` is set, marked
-- sprites can be dragged to another place.
function run_sheet(framed,can_carry)
 run_page_buttons(drag and drag.carried)
 run_pointer(can_carry)
 local to=drag and drag.to

 clip(0,top,128,32)
 palt(0,false)
 sspr(0,page*32,128,32,0,top)
 if (to) spr(sprite_at(drag.carried.x,drag.carried.y),to.x*8,top+to.y*8-page*32,to.w,to.h)
 palt()
 lift_art(0,top,128,32)
 if (can_carry) draw_animation_marks()
 clip(0,top-1,128,34)
 if (last_copy.cut) draw_frame(last_copy.cut,accent,true)
 draw_frame(framed,ink,can_carry and chosen_sprites.is_marked)
 if (to) draw_frame(to,accent)
 clip()
end
