-- a canvas is the part of the sprite sheet or the map that is being painted.
--  get, set   read and write a cell
--  bounds     the area of all the cells
--  frame      where it lies on the screen
--  zoom       screen pixels to a cell
--  scroll_x, scroll_y  how far the cells lie left of and above the frame
--  limits     the area that paint and selections stay in, if there is one
--  brush      the block to paint with
--  brush_size the width of a stroke, in cells
--  tool_names the tools that it has
--  tool, selection
-- a selection is an area. once moved or pasted, it has what lay `beneath` it.

local canvases={}

function new_canvas(fields)
 fields.brush_size=1
 return add(canvases,fields)
end

function drop_selections()
 for canvas in all(canvases) do
  canvas.selection=nil
 end
end

function cell_at(canvas,x,y)
 local frame=canvas.frame
 return (x-frame.x+canvas.scroll_x)\canvas.zoom,(y-frame.y+canvas.scroll_y)\canvas.zoom
end

-- x, y, w and h on the screen.
function screen_box(canvas,area)
 local frame,zoom=canvas.frame,canvas.zoom
 return frame.x+area.x*zoom-canvas.scroll_x,frame.y+area.y*zoom-canvas.scroll_y,area.w*zoom,area.h*zoom
end

function visible_area(canvas)
 local frame=canvas.frame
 local x0,y0=nearest_in(canvas.bounds,cell_at(canvas,frame.x,frame.y))
 return area_between(x0,y0,nearest_in(canvas.bounds,cell_at(canvas,frame.x+frame.w-1,frame.y+frame.h-1)))
end

function read_block(canvas,area)
 return new_block(area.w,area.h,function(x,y) return canvas.get(area.x+x,area.y+y) end)
end

function write_block(canvas,block,left,top)
 for y=0,block.h-1 do
  for x=0,block.w-1 do
   if (contains(canvas.bounds,left+x,top+y)) canvas.set(left+x,top+y,block_cell(block,x,y))
  end
 end
end

function clear_area(canvas,area)
 write_block(canvas,plain_block(0,area.w,area.h),area.x,area.y)
end

-- the block becomes the selection, and can be moved on without leaving a hole.
function float_block(canvas,block,x,y)
 local area={x=x,y=y,w=block.w,h=block.h}
 area.beneath=read_block(canvas,area)
 write_block(canvas,block,x,y)
 canvas.selection=area
end

local function lift_block(canvas,area)
 local block=read_block(canvas,area)
 write_block(canvas,area.beneath or plain_block(0,area.w,area.h),area.x,area.y)
 return block
end

-- as near to x,y as it can be without covering sprites that are out of sight.
local function drop_block(canvas,block,x,y)
 local room=canvas.limits or canvas.bounds
 float_block(canvas,block,mid(room.x,x,room.x+room.w-block.w),mid(room.y,y,room.y+room.h-block.h))
end

function move_area(canvas,area,dx,dy)
 drop_block(canvas,lift_block(canvas,area),area.x+dx,area.y+dy)
end

-- change(block) returns the block to put in the area's place.
function transform_area(canvas,area,change)
 local selected=canvas.selection
 drop_block(canvas,change(lift_block(canvas,area)),area.x,area.y)
 if (not selected) canvas.selection=nil
end

-- the line lies `margin` pixels outside the cells.
function outline_cells(canvas,area,margin,colour)
 local x,y,w,h=screen_box(canvas,area)
 outline(x-margin,y-margin,w+margin*2,h+margin*2,colour)
end

function draw_selection(canvas)
 if (not canvas.selection) return
 fillp(dotted)
 outline_cells(canvas,canvas.selection,0,ink)
 fillp()
end
