-- the tools that paint on a canvas. while the button is held, use(canvas,stroke)
-- is called each frame. a stroke runs from the cell x0,y0 to x,y, and was at
-- last_x,last_y a frame ago.

local stroke={}
solid_shapes=false

-- paint stays inside what is selected, or else inside what can be seen.
local function paintable(canvas)
 return canvas.selection or canvas.limits or visible_area(canvas)
end

local function paint(canvas,x,y)
 if contains(stroke.limits,x,y) and contains(canvas.bounds,x,y) then
  canvas.set(x,y,block_cell(canvas.brush,x-stroke.x0,y-stroke.y0))
 end
end

-- the cells that the brush covers with the pointer at x,y.
function brush_area(canvas,x,y)
 local size=canvas.tool.has_size and canvas.brush_size or 1
 return {x=x-size\2,y=y-size\2,w=size,h=size}
end

-- the larger brushes have their corners cut.
local function dab(canvas,x,y)
 local area=brush_area(canvas,x,y)
 each_cell(area,function(cell_x,cell_y)
  local is_corner=(cell_x-area.x)%(area.w-1)==0 and (cell_y-area.y)%(area.h-1)==0
  if (area.w<4 or not is_corner) paint(canvas,cell_x,cell_y)
 end)
end

local function along_line(x0,y0,x1,y1,visit)
 local steps=max(1,max(abs(x1-x0),abs(y1-y0)))
 for i=0,steps do
  visit(x0+flr((x1-x0)/steps*i+.5),y0+flr((y1-y0)/steps*i+.5))
 end
end

-- a brush of several sprites is laid edge to edge.
local function use_pencil(canvas)
 local w,h=canvas.brush.w,canvas.brush.h
 along_line(stroke.last_x,stroke.last_y,stroke.x,stroke.y,function(x,y)
  for i=0,w*h-1 do
   dab(canvas,x-(x-stroke.x0)%w+i%w,y-(y-stroke.y0)%h+i\w)
  end
 end)
end

local function use_fill(canvas)
 if (not mouse.clicked) return
 local target,seen,pending=canvas.get(stroke.x,stroke.y),{},{}
 local function reach(x,y)
  local id=y*128+x
  if contains(stroke.limits,x,y) and contains(canvas.bounds,x,y) and not seen[id] and canvas.get(x,y)==target then
   seen[id]=true
   add(pending,id)
  end
 end
 reach(stroke.x,stroke.y)
 while #pending>0 do
  local id=deli(pending)
  local x,y=id%128,id\128
  paint(canvas,x,y)
  reach(x-1,y)
  reach(x+1,y)
  reach(x,y-1)
  reach(x,y+1)
 end
end

local function use_replace(canvas)
 if (not mouse.clicked or not contains(canvas.bounds,stroke.x,stroke.y)) return
 local target=canvas.get(stroke.x,stroke.y)
 each_cell(stroke.limits,function(x,y)
  if (canvas.get(x,y)==target) paint(canvas,x,y)
 end)
end

-- stamps the clipboard's pixels. with ctrl, colour 0 is left out.
local function use_stamp(canvas)
 if (mouse.clicked) stroke.stamp=pasted_pixels()
 local block=stroke.stamp
 if (not block) return
 revert()
 canvas.brush,stroke.x0,stroke.y0=block,stroke.x-block.w\2,stroke.y-block.h\2
 each_cell({x=stroke.x0,y=stroke.y0,w=block.w,h=block.h},function(x,y)
  if (not ctrl or block_cell(block,x-stroke.x0,y-stroke.y0)!=0) paint(canvas,x,y)
 end)
end

-- with shift, a line keeps to a slope of 0, 1/2 or 1 from the nearer axis.
local function use_line(canvas)
 revert()
 local dx,dy=stroke.x-stroke.x0,stroke.y-stroke.y0
 local long,short=max(abs(dx),abs(dy)),min(abs(dx),abs(dy))
 if shift and long>0 then
  short=long*flr(short/long*2+.5)\2
  if abs(dx)==long then
   dy=short*sgn(dy)
  else
   dx=short*sgn(dx)
  end
 end
 along_line(stroke.x0,stroke.y0,stroke.x0+dx,stroke.y0+dy,function(x,y) dab(canvas,x,y) end)
end

-- covers(area,x,y) says which cells of its bounding area a shape has. shift
-- makes that area square, and ctrl fills the shape.
local function shape_tool(covers)
 return function(canvas)
  revert()
  local dx,dy,edge=stroke.x-stroke.x0,stroke.y-stroke.y0,canvas.brush_size
  if shift then
   local side=max(abs(dx),abs(dy))
   dx,dy=side*sgn(dx),side*sgn(dy)
  end
  local area=area_between(stroke.x0,stroke.y0,stroke.x0+dx,stroke.y0+dy)
  each_cell(area,function(x,y)
   if covers(area,x,y) and (solid_shapes or ctrl or not
    (covers(area,x-edge,y) and covers(area,x+edge,y) and covers(area,x,y-edge) and covers(area,x,y+edge)))
   then
    paint(canvas,x,y)
   end
  end)
 end
end

-- the oval is a little smaller than its area, which keeps small ones round.
local function oval_covers(area,x,y)
 local u=(2*(x-area.x)+1-area.w)/(area.w-.2)
 local v=(2*(y-area.y)+1-area.h)/(area.h-.2)
 return u*u+v*v<=1
end

local function use_select(canvas)
 if mouse.clicked and canvas.selection and contains(canvas.selection,stroke.x,stroke.y) then
  stroke.carried=canvas.selection
 end
 if stroke.carried then
  revert()
  move_area(canvas,stroke.carried,stroke.x-stroke.x0,stroke.y-stroke.y0)
 elseif stroke.x==stroke.x0 and stroke.y==stroke.y0 then
  canvas.selection=nil
 else
  local x,y=nearest_in(canvas.bounds,stroke.x0,stroke.y0)
  canvas.selection=area_between(x,y,nearest_in(canvas.bounds,stroke.x,stroke.y))
 end
end

tools={
 pencil={icon=icons.pencil,key="d",about="draw",use=use_pencil,has_size=true,can_replace=true},
 tiles={icon=icons.stamp,key="d",about="stamp",use=use_pencil,can_replace=true},
 fill={icon=icons.fill,key="g",about="fill",use=use_fill,can_replace=true},
 line={icon=icons.line,key="l",about="line",use=use_line,has_size=true,snaps=true},
 rectangle={icon=icons.rectangle,key="b",about="box; again for solid",use=shape_tool(contains),is_shape=true,snaps=true},
 oval={icon=icons.oval,key="o",about="oval; again for solid",use=shape_tool(oval_covers),is_shape=true,snaps=true},
 select={icon=icons.select,key="s",about="select, then drag it",use=use_select},
 replace={icon=icons.replace,key="x",about="replace all of one kind",use=use_replace},
 stamp={icon=icons.stamp,key="t",about="stamp what was copied",use=use_stamp},
 pan={icon=icons.pan,key="h",about="pan, or hold space"},
}

local function take_up(canvas,tool)
 solid_shapes=tool==canvas.tool and tool.is_shape and not solid_shapes
 canvas.tool=tool
end

function deselects()
 return pressed(key.escape) or pressed(key.enter) and not alt
end

function run_tool_keys(canvas)
 for name in all(split(canvas.tool_names," ")) do
  if (typed(tools[name].key)) take_up(canvas,tools[name])
 end
 if (deselects()) canvas.selection=nil
end

function run_tool_bar(canvas,names,x,y)
 for name in all(split(names," ")) do
  local tool=tools[name]
  local chosen=tool==canvas.tool
  if (button(x,y,tool.icon,tool.about.." ("..tool.key..")",chosen)) take_up(canvas,tool)
  if (tool.is_shape and solid_shapes) box(x+2,y+2,5,5,chosen and well or dim)
  x+=button_size
 end
end

-- a key that is held as a stroke begins can put another tool in the hand.
local function tool_in_hand(canvas)
 local tool=canvas.tool
 if (held(key.space) or mouse.down==middle_button) return tools.pan
 if (shift and not tool.snaps) return tools.select
 return ctrl and tool.can_replace and tools.replace or tool
end

local function begin_stroke(canvas,x,y)
 stroke={x0=x,y0=y,x=x,y=y,limits=paintable(canvas),click=mouse.clicks,tool=tool_in_hand(canvas)}
 sheet_has_focus=false
 if stroke.tool.use and stroke.tool!=tools.select and canvas.selection then
  canvas.selection.beneath=nil
  if (not contains(canvas.selection,x,y)) say("outside the selection: enter drops it")
 end
end

-- applies the tool, or calls pan() while the user drags the view. returns the
-- cell under the pointer, if it is on the canvas.
function run_tool(canvas,pan)
 local frame=canvas.frame
 if (not pointing_at(frame.x,frame.y,frame.w,frame.h)) return
 local x,y=cell_at(canvas,nearest_in(frame,mouse.x,mouse.y))
 if (mouse.clicked) begin_stroke(canvas,x,y)
 -- a drag that began on another screen has no stroke.
 local has_stroke=mouse.down and stroke.click==mouse.clicks
 if (has_stroke and stroke.tool or tool_in_hand(canvas))==tools.pan then
  hint="drag to pan"
  if (has_stroke) pan()
  return
 end
 if has_stroke and mouse.down==left_button then
  stroke.last_x,stroke.last_y,stroke.x,stroke.y=stroke.x,stroke.y,x,y
  stroke.tool.use(canvas)
 end
 if (contains(canvas.bounds,x,y)) return x,y
end

-- the keys that act on an area as a whole.
transforms={
 {icon=icons.flip_x,key="f",about="flip left to right",change=flipped_x},
 {icon=icons.flip_y,key="v",about="flip top to bottom",change=flipped_y},
 {icon=icons.rotate,key="r",about="rotate",change=rotated},
}
