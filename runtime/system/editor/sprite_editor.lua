-- sprites and their flags.

local canvas=new_canvas{
 get=sget,set=sset,bounds=sprite_pixels.bounds,
 tool=tools.pencil,
 tool_names="pencil fill line rectangle oval select replace stamp pan",
}

sprite_editor={
 name="sprite",
 summary="sprites and flags",
 canvas=canvas,
 shared_warning="sprites 128-255 share memory\nwith rows 32-63 of the map.\nthis will change those rows.",
 keys={
  {
   title="paint",
   {"d g l","draw, fill, line"},
   {"b o","box, oval"},
   {"ctrl+drag","a solid shape"},
   {"shift+drag","a square, a circle"},
   {"x, ctrl+btn","replace a colour"},
   {"t","stamp the copy"},
   {"[ ]","brush size"},
   {"right btn","pick up a colour"},
   {"1 2","change colour"},
   {"s, shift","select"},
   {"enter","select nothing"},
   {"f v r","flip, flip, rotate"},
   {"arrows","shift the pixels"},
   {"delete","clear"},
  },
  {
   title="sheet",
   {"q w","change sprite"},
   {"drag","select sprites"},
   {"ctrl+a","select them all"},
   {"ctrl+x v","move them"},
   {"ctrl+b","paste at 2x size"},
   {"p","play an animation"},
   {"< > wheel","zoom"},
   {"space+drag","pan"},
   {"tab","a larger view"},
   {"shift+tab","the largest view"},
   {"ctrl+g","grid"},
   {"ctrl+h","numbers in hex"},
   {"c","the cart's colours"},
  },
 },
}

local colour_names=split("black,dark blue,dark purple,dark green,brown,dark grey,light grey,white,"
 .."red,orange,yellow,green,blue,lavender,pink,peach")
local largest_span,largest_brush=8,5
local pen=7

-- the view ---------------------------------------------------------------

-- the canvas shows `span` by `span` sprites, from the pixel view_x,view_y. it
-- goes to the chosen sprites whenever those change.
local span,view_x,view_y,followed=1

-- marked sprites are shown whole, if they can be.
local function shown_span()
 if (not chosen_sprites.is_marked) return span
 local fitting=1
 while fitting<min(largest_span,max(chosen_sprites.w,chosen_sprites.h)) do
  fitting*=2
 end
 return fitting
end

-- the pixels that commands act on when none are selected.
local function subject()
 if (chosen_sprites.is_marked) return pixels_of(chosen_sprites)
 return {x=view_x,y=view_y,w=min(span*8,128-view_x),h=min(span*8,128-view_y)}
end

local function target()
 return canvas.selection or subject()
end

local function subject_sprites()
 local area=subject()
 return area_between(area.x\8,area.y\8,(area.x+area.w-1)\8,(area.y+area.h-1)\8)
end

local function is_whole_sprites()
 local area=subject()
 return not canvas.selection and area.x%8==0 and area.y%8==0
end

local function lay_out()
 if followed!=chosen_sprites then
  followed,view_x,view_y=chosen_sprites,chosen_sprites.x*8,chosen_sprites.y*8
  canvas.selection=nil
 end
 local size,area=shown_span()*8,subject()
 local frame=canvas.is_full and full_frame(canvas) or {x=2,y=11,w=64,h=64}
 local zoom=frame.h\size
 canvas.frame,canvas.zoom=frame,zoom
 canvas.scroll_x,canvas.scroll_y=view_x*zoom,view_y*zoom
 if canvas.is_full then
  canvas.scroll_x-=max(0,frame.w-area.w*zoom)\2
  canvas.scroll_y-=max(0,frame.h-area.h*zoom)\2
 end
 canvas.limits=chosen_sprites.is_marked and area or visible_area(canvas)
end

local function zoom(direction)
 if (direction==0) return
 span=mid(1,direction>0 and shown_span()\2 or shown_span()*2,largest_span)
 choose_sprite(chosen_sprite())
 lay_out()
end

local view_before_pan

-- the chosen sprite is the one nearest to the corner of the view.
local function pan()
 if (mouse.clicked) view_before_pan={x=view_x,y=view_y}
 view_x=mid(0,view_before_pan.x-flr((mouse.x-mouse.start_x)/canvas.zoom+.5),120)
 view_y=mid(0,view_before_pan.y-flr((mouse.y-mouse.start_y)/canvas.zoom+.5),120)
 if (not chosen_sprites.is_marked) choose_sprite(sprite_at((view_x+4)\8,(view_y+4)\8))
 followed=chosen_sprites
 lay_out()
end

function sprite_editor.place()
 return chosen_sprite(),span,chosen_sprites.is_marked or false,chosen_sprites.w,chosen_sprites.h
end

function sprite_editor.go_to(sprite,new_span,is_marked,w,h)
 span=new_span
 choose_sprite(sprite)
 if (is_marked) mark_sprites{x=sprite%16,y=sprite\16,w=w,h=h}
end

-- commands ---------------------------------------------------------------

local function clear()
 clear_area(canvas,target())
end

function sprite_editor.copy()
 lay_out()
 if (is_whole_sprites()) return copy_sprites(subject_sprites())
 local area=target()
 copy_pixels(read_block(canvas,area))
 say("copied "..area.w.."x"..area.h.." pixels")
end

function sprite_editor.cut()
 lay_out()
 if (is_whole_sprites()) return cut_sprites(subject_sprites())
 sprite_editor.copy()
 clear()
end

local function paste_pixels(block)
 local area=target()
 local fills_canvas=not canvas.selection and block.w>=area.w and block.h>=area.h
 float_block(canvas,block,area.x,area.y)
 if fills_canvas then
  canvas.selection=nil
 else
  canvas.tool=tools.select
 end
 say("pasted "..block.w.."x"..block.h.." pixels")
end

function sprite_editor.paste()
 lay_out()
 if (is_whole_sprites() and paste_sprites()) return
 local block=pasted_pixels()
 if (block) paste_pixels(block)
end

local function paste_big()
 local block=pasted_pixels()
 if (block) paste_pixels(doubled(block))
end

local function transform(change)
 local area=target()
 if change==rotated and area.w!=area.h and not canvas.selection then
  return say("only a square of sprites can be rotated")
 end
 transform_area(canvas,area,change)
end

-- a second time leaves out the half that is shared with the map.
local function select_sheet()
 local has_all=chosen_sprites.w==16 and chosen_sprites.h==16
 choose_sprite(0)
 mark_sprites{x=0,y=0,w=16,h=has_all and 8 or 16}
 say(has_all and "selected sprites 0-127" or "selected all the sprites; again for 0-127")
end

local function run_keys()
 run_view_keys(canvas)
 run_tool_keys(canvas)
 run_sprite_keys(span)
 if (typed"^a") select_sheet()
 if (chosen_sprites.is_marked and deselects()) choose_sprite(chosen_sprite())
 zoom(typed_zoom())
 lay_out()

 pen=(pen+typed_axis("1","2"))%16
 canvas.brush_size=mid(1,canvas.brush_size+typed_axis("[","]"),largest_brush)
 if (typed"p") toggle_animation(span)
 if (typed"^b") paste_big()
 if (pressed(key.delete) or pressed(key.backspace)) clear()
 for each in all(transforms) do
  if (typed(each.key)) transform(each.change)
 end
 local dx,dy=arrows()
 if (dx==0 and dy==0) return
 if canvas.selection then
  move_area(canvas,canvas.selection,dx,dy)
 else
  transform(function(block) return rolled(block,dx,dy) end)
 end
end

-- the screen -------------------------------------------------------------

local function draw_canvas(x,y)
 local frame,area=canvas.frame,visible_area(canvas)
 clip(frame.x,frame.y,frame.w,frame.h)
 palt(0,false)
 sspr(area.x,area.y,area.w,area.h,screen_box(canvas,area))
 palt()
 local under_brush=x and canvas.zoom>1 and brush_area(canvas,x,y)
 local shows_pen=under_brush and sget(x,y)!=pen
 if (shows_pen) outline_cells(canvas,under_brush,0,pen)
 lift_canvas(canvas)
 draw_grid(canvas,well)
 if (under_brush and not shows_pen) outline_cells(canvas,under_brush,0,faint)
 if (canvas.is_full or chosen_sprites.is_marked) outline_cells(canvas,subject(),1,muted)
 draw_selection(canvas)
 clip()
 if (canvas.is_full) return
 outline(frame.x-1,frame.y-1,frame.w+2,frame.h+2,chosen_sprite()>=first_shared_sprite and alarm or muted)
end

local function run_canvas()
 canvas.brush=plain_block(pen)
 local x,y=run_tool(canvas,pan)
 if x then
  hint="x "..x-view_x.." y "..y-view_y.."  right click: pick"
  if (mouse.down==right_button) pen=sget(x,y)
  if (not mouse.down) zoom(mouse.wheel)
 end
 draw_canvas(x,y)
end

local function describe_colour(colour)
 local shown=host("shown_colour",colour)
 if (in_cart_colours and shown!=colour) return "colour "..colour..", shown as "..shown
 return "colour "..colour..": "..(colour==0 and "see-through" or colour_names[colour+1])
end

local function run_palette(left,top,columns,width)
 local height=16\columns*9
 for colour=0,15 do
  local x,y=left+colour%columns*width,top+colour\columns*9
  box(x,y,width,9,colour)
  if (pointing_at(x,y,width,9) and clicked(x,y,width,9,describe_colour(colour))) pen=colour
 end
 lift_art(left,top,columns*width,height)
 local x,y=left+pen%columns*width,top+pen\columns*9
 outline(left-1,top-1,columns*width+2,height+2,well)
 outline(x,y,width,9,well)
 outline(x-1,y-1,width+2,11,ink)
end

local function run_brush_button(x,y)
 local size=canvas.brush_size
 if button(x,y,icons["brush"..size],"brush size "..size.." ([ ])") then
  canvas.brush_size=(size-(mouse.clicked==right_button and 2 or 0))%largest_brush+1
 end
end

local function run_commands(x,y)
 for i,each in ipairs(transforms) do
  if (button(x+18+i*9,y,each.icon,each.about.." ("..each.key..")")) transform(each.change)
 end
 y+=button_size
 if (button(x,y,icons.copy,"copy (ctrl+c)")) sprite_editor.copy()
 if (button(x+9,y,icons.paste,"paste (ctrl+v)")) sprite_editor.paste()
 if (button(x+18,y,icons.clear,"clear (delete)")) clear()
 run_brush_button(x+27,y)
 if (button(x+36,y,icons.film,"play as an animation (p)",animation)) toggle_animation(span)
 if has_own_colours() and button(x+45,y,icons.colours,"the cart's own colours (c)",in_cart_colours) then
  toggle_cart_colours()
 end
end

-- a click sets or clears the flag of every sprite on the canvas.
local function run_flags(left,top)
 print("flags",left,top,dim)
 local sprite=chosen_sprite()
 for flag=0,7 do
  local x,on=left+flag*7,fget(sprite,flag)
  pill(x,top+7,6,8,on and 8+flag or well)
  print(flag,x+2,top+9,on and well or dim)
  if clicked(x,top+7,7,8,"flag "..flag..": fget("..sprite_name(sprite)..","..flag..") is "..tostr(on)) then
   each_cell(subject_sprites(),function(column,row) fset(sprite_at(column,row),flag,not on) end)
  end
 end
end

local function run_sheet_bar(y)
 print("sprite",2,y+2,dim)
 local sprite=chosen_sprite()
 if in_hex then
  print(sprite_name(sprite),29,y+2,ink)
 else
  local number=spinner(27,y,sprite,0,255,"spr("..sprite..",x,y) draws this (q w)")
  if (number!=sprite) choose_sprite(number)
 end
 if (button(49,y,icons.zoom_out,"zoom out: more sprites (<)")) zoom(-1)
 if (button(80,y,icons.zoom_in,"zoom in (>)")) zoom(1)
 local size=shown_span()*8 .."x"..shown_span()*8
 print(size,70-#size*2,y+2,dim)
 run_full_view_button(canvas,90,y)
end

function sprite_editor.run()
 lay_out()
 if (not mid_drag()) run_keys()
 run_canvas()
 if (canvas.is_bare) return
 if canvas.is_full then
  run_tool_bar(canvas,"pencil fill line rectangle oval select",0,111)
  run_palette(55,111,16,4)
  return run_full_view_button(canvas,119,111)
 end

 run_palette(70,11,8,7)
 run_tool_bar(canvas,"pencil fill line rectangle oval select",71,31)
 run_tool_bar(canvas,"replace stamp pan",71,40)
 run_commands(71,40)
 if animation then
  run_animation(70,59)
 else
  run_flags(70,61)
 end
 run_sheet_bar(78)
 lay_out()
 run_sheet(subject_sprites(),true)
end
