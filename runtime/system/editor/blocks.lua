-- an area is {x,y,w,h}. a block is a loose rectangle of cells: pixels of the
-- sprite sheet, or tiles of the map.

function area_between(x0,y0,x1,y1)
 return {x=min(x0,x1),y=min(y0,y1),w=abs(x1-x0)+1,h=abs(y1-y0)+1}
end

function contains(area,x,y)
 return is_inside(x,y,area.x,area.y,area.w,area.h)
end

function nearest_in(area,x,y)
 return mid(area.x,x,area.x+area.w-1),mid(area.y,y,area.y+area.h-1)
end

function each_cell(area,visit)
 for y=area.y,area.y+area.h-1 do
  for x=area.x,area.x+area.w-1 do
   visit(x,y)
  end
 end
end

-- cell_at(x,y) is called in reading order.
function new_block(w,h,cell_at)
 local block={w=w,h=h}
 for y=0,h-1 do
  for x=0,w-1 do
   add(block,cell_at(x,y))
  end
 end
 return block
end

function plain_block(value,w,h)
 return new_block(w or 1,h or 1,function() return value end)
end

-- a block repeats beyond its edges.
function block_cell(block,x,y)
 return block[y%block.h*block.w+x%block.w+1]
end

function flipped_x(block)
 return new_block(block.w,block.h,function(x,y) return block_cell(block,-1-x,y) end)
end

function flipped_y(block)
 return new_block(block.w,block.h,function(x,y) return block_cell(block,x,-1-y) end)
end

function rotated(block)
 return new_block(block.h,block.w,function(x,y) return block_cell(block,y,-1-x) end)
end

-- no more than the size of the sprite sheet is kept.
function doubled(block)
 return new_block(min(block.w*2,128),min(block.h*2,128),function(x,y) return block_cell(block,x\2,y\2) end)
end

function rolled(block,dx,dy)
 return new_block(block.w,block.h,function(x,y) return block_cell(block,x-dx,y-dy) end)
end
