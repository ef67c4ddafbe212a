-- the map.

local small_frame={x=0,y=9,w=128,h=68}
local canvas=new_canvas{
 get=mget,set=mset,bounds=whole_map,
 frame=small_frame,
 zoom=4,scroll_x=-2,scroll_y=-2,
 tool=tools.tiles,
 tool_names="tiles fill line rectangle oval select replace pan",
}

map_editor={
 name="map",
 summary="the map",
 canvas=canvas,
 shared_warning="map rows 32-63 share memory\nwith sprites 128-255.\nthis will change those.",
 keys={
  {
   title="paint",
   {"d g l","stamp, fill, line"},
   {"b o","box, oval"},
   {"ctrl+drag","a solid shape"},
   {"shift+drag","a square, a circle"},
   {"x, ctrl+btn","replace a tile"},
   {"right btn","pick up a tile"},
   {"q w","change sprite"},
   {"s, shift","select"},
   {"ctrl+a","rows 0-31, or all"},
   {"enter","select nothing"},
   {"arrows","move the selection"},
   {"f v r","flip, flip, rotate"},
   {"delete","clear"},
  },
  {
   title="view",
   {"space+drag","pan"},
   {"arrows","pan"},
   {"< > wheel","zoom"},
   {"tab","a larger view"},
   {"shift+tab","the largest view"},
   {"ctrl+g","grid"},
   {"ctrl+h","numbers in hex"},
   {"c","the cart's colours"},
   {"",""},
   {"on the sheet:",""},
   {"drag","several sprites"},
   {"ctrl+x v","move sprites"},
  },
 },
}

local first_shared_row,screen_cells=32,16
local copied -- tiles have no clipboard form
local pointer_x,pointer_y

-- the map's corner can come as far as the middle of the frame.
local function pan(dx,dy)
 local frame,zoom=canvas.frame,canvas.zoom
 canvas.scroll_x=mid(-frame.w\2,canvas.scroll_x+dx,128*zoom-frame.w\2)
 canvas.scroll_y=mid(-frame.h\2,canvas.scroll_y+dy,64*zoom-frame.h\2)
end

-- what is at x,y in the frame stays there.
local function zoom(direction,x,y)
 if (direction==0) return
 local factor=mid(1,canvas.zoom*2^sgn(direction),16)/canvas.zoom
 canvas.zoom*=factor
 pan(flr((canvas.scroll_x+x)*(factor-1)),flr((canvas.scroll_y+y)*(factor-1)))
end

local function zoom_centre()
 if (canvas.is_full) return canvas.frame.w\2,canvas.frame.h\2
 return 0,0
end

function map_editor.place()
 return canvas.scroll_x,canvas.scroll_y,canvas.zoom
end

function map_editor.go_to(...)
 canvas.scroll_x,canvas.scroll_y,canvas.zoom=...
end

local function clear()
 if (canvas.selection) clear_area(canvas,canvas.selection)
end

function map_editor.copy()
 if (sheet_has_focus) return copy_sprites(chosen_sprites)
 if (not canvas.selection) return say("select some tiles first (s)")
 copied,last_copy=read_block(canvas,canvas.selection),{}
 say("copied "..copied.w.."x"..copied.h.." tiles")
end

function map_editor.cut()
 if (sheet_has_focus) return cut_sprites(chosen_sprites)
 map_editor.copy()
 clear()
end

-- a move of sprites updates only the selected part of the map, if there is one.
function map_editor.paste()
 local is_for_sheet=last_copy.cut or sheet_has_focus and not pointer_x
 if (is_for_sheet and paste_sprites(canvas.selection)) return
 if (not copied) return say("no tiles have been copied")
 local corner=visible_area(canvas)
 float_block(canvas,copied,pointer_x or corner.x,pointer_y or corner.y)
 canvas.tool,sheet_has_focus=tools.select,false
end

-- a second time takes in the rows that are shared with sprites.
local function select_map()
 local selection=canvas.selection
 local has_upper=selection and selection.w==upper_map.w and selection.h==upper_map.h
 canvas.selection=area_between(0,0,upper_map.w-1,(has_upper and whole_map or upper_map).h-1)
 sheet_has_focus=false
 say(has_upper and "selected the whole map" or "selected rows 0-31; again for all")
end

local function draw_tiles()
 local area,size=visible_area(canvas),canvas.zoom
 local left,top,w,h=screen_box(canvas,area)
 box(left,top,w,h,well)
 for y=0,area.h-1 do
  for x=0,area.w-1 do
   local tile=mget(area.x+x,area.y+y)
   if (tile!=0) sspr(tile%16*8,tile\16*8,8,8,left+x*size,top+y*size,size,size)
  end
 end
end

-- dots mark off screens, and the rows that are shared with sprites.
local function draw_guides()
 local left,top,w,h=screen_box(canvas,canvas.bounds)
 local pitch=screen_cells*canvas.zoom
 fillp(▒)
 for x=left+pitch,left+w-1,pitch do
  line(x,top,x,top+h-1,faint)
 end
 for row=screen_cells,63,screen_cells do
  local y=top+row*canvas.zoom
  line(left,y,left+w-1,y,row==first_shared_row and alarm or faint)
 end
 fillp()
end

-- two digits fit a cell from 8 pixels up.
local function draw_tile_numbers()
 if (not in_hex or canvas.zoom<8) return
 each_cell(visible_area(canvas),function(column,row)
  local tile,x,y=mget(column,row),screen_box(canvas,{x=column,y=row,w=1,h=1})
  if tile!=0 then
   box(x,y,8,7,well)
   print(hex(tile,2),x+1,y+1,column%2==0 and ink or accent)
  end
 end)
end

local function drag_view()
 if (not mouse.clicked) pan(-mouse.dx,-mouse.dy)
end

local function run_canvas()
 local frame,chosen=canvas.frame,chosen_sprites
 canvas.brush=new_block(chosen.w,chosen.h,function(x,y) return sprite_at(chosen.x+x,chosen.y+y) end)
 pointer_x,pointer_y=run_tool(canvas,drag_view)
 if pointing_at(frame.x,frame.y,frame.w,frame.h) and not mouse.down then
  zoom(mouse.wheel,mouse.x-frame.x,mouse.y-frame.y)
 end

 clip(frame.x,frame.y,frame.w,frame.h)
 draw_tiles()
 lift_canvas(canvas)
 draw_grid(canvas,paper)
 draw_tile_numbers()
 draw_guides()
 if pointer_x then
  local tile=mget(pointer_x,pointer_y)
  hint="x "..pointer_x.." y "..pointer_y.."  sprite "..sprite_name(tile)..(pointer_y>=first_shared_row and " shared" or "")
  if (mouse.down==right_button) choose_sprite(tile)
  local size=canvas.tool==tools.tiles and chosen or {w=1,h=1}
  outline_cells(canvas,{x=pointer_x,y=pointer_y,w=size.w,h=size.h},1,ink)
 end
 draw_selection(canvas)
 clip()
end

local function run_keys()
 run_view_keys(canvas)
 run_tool_keys(canvas)
 run_sprite_keys(1)
 zoom(typed_zoom(),zoom_centre())
 if (pressed(key.delete) or pressed(key.backspace)) clear()
 if (typed"^a") select_map()
 local dx,dy=arrows()
 if (not canvas.selection) return pan(dx*8,dy*8)
 if (dx!=0 or dy!=0) move_area(canvas,canvas.selection,dx,dy)
 for transform in all(transforms) do
  if (typed(transform.key)) transform_area(canvas,canvas.selection,transform.change)
 end
end

function map_editor.run()
 canvas.frame=canvas.is_full and full_frame(canvas) or small_frame
 if (not mid_drag()) run_keys()
 run_canvas()
 local y=canvas.frame.y+canvas.frame.h+1
 if (canvas.is_bare) return

 run_tool_bar(canvas,canvas.tool_names,0,y)
 if (button(72,y,icons.zoom_out,"zoom out (< or the wheel)")) zoom(-1,zoom_centre())
 if (button(81,y,icons.zoom_in,"zoom in (> or the wheel)")) zoom(1,zoom_centre())
 run_full_view_button(canvas,90,y)
 if (not canvas.is_full) run_sheet(chosen_sprites)
end
