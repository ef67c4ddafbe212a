-- copying and moving whole sprites, with their flags. areas are in sprites.

sprite_pixels={get=sget,set=sset,bounds={x=0,y=0,w=128,h=128}}
local sprite_flags={
 get=function(x,y) return fget(sprite_at(x,y)) end,
 set=function(x,y,flags) fset(sprite_at(x,y),flags) end,
 bounds={x=0,y=0,w=16,h=16},
}
upper_map,lower_map,whole_map={x=0,y=0,w=128,h=32},{x=0,y=32,w=128,h=32},{x=0,y=0,w=128,h=64}

function pixels_of(area)
 return {x=area.x*8,y=area.y*8,w=area.w*8,h=area.h*8}
end

local function count_of(area)
 return area.w*area.h==1 and "1 sprite" or area.w*area.h.." sprites"
end

-- moving -----------------------------------------------------------------

-- returns the new number of each sprite that moves. those that are in the way
-- take the places that fall free, so that nothing is lost.
local function new_numbers(from,to)
 local numbers,free={},{}
 each_cell(from,function(x,y)
  numbers[sprite_at(x,y)]=sprite_at(x+to.x-from.x,y+to.y-from.y)
  if (not contains(to,x,y)) add(free,sprite_at(x,y))
 end)
 each_cell(to,function(x,y)
  if (not contains(from,x,y)) numbers[sprite_at(x,y)]=deli(free,1)
 end)
 return numbers
end

-- calls visit(x,y,number) for each cell whose sprite moves. tile 0 is an empty
-- cell, and stays one.
local function each_moved_tile(map_area,numbers,visit)
 each_cell(map_area,function(x,y)
  local tile=mget(x,y)
  if (tile!=0 and numbers[tile]) visit(x,y,numbers[tile])
 end)
end

local function renumber(numbers,map_area)
 local sprites,cells={},0
 for old,new in pairs(numbers) do
  sprites[new]={pixels=read_block(sprite_pixels,{x=old%16*8,y=old\16*8,w=8,h=8}),flags=fget(old)}
 end
 for new,sprite in pairs(sprites) do
  write_block(sprite_pixels,sprite.pixels,new%16*8,new\16*8)
  fset(new,sprite.flags)
 end
 each_moved_tile(map_area,numbers,function(x,y,number)
  mset(x,y,number)
  cells+=1
 end)
 return cells
end

-- the part of the map in `map_area` is made to match. without that it is the
-- whole map, less rows 32-63 if those are really sprites.
function move_sprites(from,x,y,map_area)
 local to={x=min(x,16-from.w),y=min(y,16-from.h),w=from.w,h=from.h}
 if (to.x==from.x and to.y==from.y) return say("choose another place for them first")
 local numbers=new_numbers(from,to)
 local moves_shared=max(from.y,to.y)+from.h>first_shared_sprite\16

 local function move(area)
  local would_vanish=false
  each_moved_tile(area,numbers,function(_,_,number) would_vanish=would_vanish or number==0 end)
  if (would_vanish) return say("the map cannot show sprite 0, so nothing that it uses can go there")
  local cells=renumber(numbers,area)
  forget_cut()
  mark_sprites(to)
  commit(moves_shared and sprite_editor or map_editor)
  if (dialog) return
  say("moved "..count_of(from)..(cells>0 and ", and updated "..cells.." of the map's cells" or ""))
 end

 local lower_map_changes=false
 each_moved_tile(lower_map,numbers,function() lower_map_changes=true end)
 if map_area and not (moves_shared and map_area.y+map_area.h>upper_map.h) then
  move(map_area)
 elseif moves_shared or not lower_map_changes or owner_of_shared==sprite_editor then
  move(upper_map)
 elseif owner_of_shared==map_editor then
  move(whole_map)
 else
  ask("sprites 128-255 are also\nrows 32-63 of the map.\nwhich does this cart use?",{
   {"map",function() owner_of_shared=map_editor move(whole_map) end},
   {"sprites",function() owner_of_shared=sprite_editor move(upper_map) end},
   {"cancel"},
  })
 end
end

-- the clipboard ----------------------------------------------------------

function copy_sprites(area)
 copy_pixels(read_block(sprite_pixels,pixels_of(area)))
 last_copy.flags=read_block(sprite_flags,area)
 say("copied "..count_of(area))
end

-- they stay where they are until they are pasted, which moves them.
function cut_sprites(area)
 copy_sprites(area)
 last_copy.cut=area
 say("choose a place; ctrl+v moves "..count_of(area).." there")
end

function forget_cut()
 last_copy.cut=nil
end

-- pastes at the chosen sprite. returns false if the clipboard has no whole sprites.
function paste_sprites(map_area)
 local copy,x,y=own_copy(),chosen_sprites.x,chosen_sprites.y
 if copy.cut then
  move_sprites(copy.cut,x,y,map_area)
 elseif copy.flags then
  write_block(sprite_pixels,pasted_pixels(),x*8,y*8)
  write_block(sprite_flags,copy.flags,x,y)
  local area={x=x,y=y,w=min(copy.flags.w,16-x),h=min(copy.flags.h,16-y)}
  if (area.w*area.h>1) mark_sprites(area)
  commit(sprite_editor)
  say("pasted "..count_of(area))
 end
 return copy.flags!=nil
end
