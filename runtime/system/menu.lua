-- what the player's menus share:
-- colours, text, the pointer
-- and a grid of pictures.

-- only system programs are given it.
local host=_ENV.host

-- muted and faint are too dark
-- for text.
ink,dim,muted,faint,accent=7,6,13,5,10
night,panel=1,2

function use_menu_palette()
 pal(night,129,1)
 pal(panel,1,1)
 pal(faint,141,1)
end

-- text ---------------------------

function text_width(text)
 return print(text,0,-32)-1
end

-- cuts text to fit in width.
function shorten(text,width)
 if (text_width(text)<=width) return text
 if (width<8) return ""
 text=sub(text,1,width\4+4)
 while text_width(text..".")>width do
  text=sub(text,1,-2)
 end
 return text.."."
end

function print_centred(text,x,y,colour)
 print(text,x-text_width(text)\2,y,colour)
end

function print_right(text,x,y,colour)
 print(text,x-text_width(text),y,colour)
end

-- a box with its corners cut.
function pill(x,y,w,h,colour)
 rectfill(x+1,y,x+w-2,y+h-1,colour)
 rectfill(x,y+1,x+w-1,y+h-2,colour)
end

-- the backdrop -------------------

stars={}
for i=1,14 do
 add(stars,{x=i*47%126+1,y=i*5%12+1,phase=i*0.37})
end

function draw_sky(title)
 cls(night)
 for star in all(stars) do
  local glow=sin(t()*4\1/16+star.phase)
  pset(star.x,star.y,glow>0.9 and ink or glow>0 and muted or faint)
 end
 title="\^w\^t"..title
 local x=64-text_width(title)\2
 rectfill(x-3,0,128-x+2,14,night)
 print(title,x,3,faint)
 print(title,x,2,ink)
 clip(0,8,128,4)
 print(title,x,2,12)
 clip()
end

-- two lines about the selection,
-- and what the buttons do.
function draw_footer(caption,note,hints)
 rectfill(0,107,127,120,panel)
 print_centred(shorten(caption,124),64,108,ink)
 print_centred(shorten(note,124),64,114,dim)
 print_centred(hints,64,122,dim)
end

-- takes a key and what it does,
-- then another, and so on.
function draw_hints(...)
 local text=""
 for i,word in ipairs{...} do
  text..=(i>1 and " " or "")..(i%2==1 and "\fa" or "\f6")..word
 end
 print_centred(text,64,122,dim)
end

-- a row of choices ---------------

-- the box around choice i.
function choice_box(choices,i,y)
 local spare,x=126,2
 for name in all(choices) do
  spare-=text_width(name)
 end
 spare\=#choices
 for before=1,i-1 do
  x+=text_width(choices[before])+spare
 end
 return x,y,text_width(choices[i])+spare-2,9
end

function draw_choices(choices,chosen,y,focused)
 for i,name in ipairs(choices) do
  local x,_,w,h=choice_box(choices,i,y)
  local colour=dim
  if i==chosen then
   pill(x,y,w,h,focused and accent or faint)
   colour=focused and night or ink
  end
  print_centred(name,x+w\2,y+2,colour)
 end
end

function clicked_choice(choices,y)
 for i=1,#choices do
  if (mouse.clicked and mouse_in(choice_box(choices,i,y))) return i
 end
end

-- input --------------------------

mouse={}
poke(0x5f2d,1)

function read_mouse()
 local down=stat(34)&1!=0
 local right_down=stat(34)&2!=0
 local x,y=stat(32),stat(33)
 mouse={
  x=x,y=y,down=down,right_down=right_down,
  right_clicked=right_down and not mouse.right_down,
  clicked=down and not mouse.down,
  -- its first place is not a move.
  moved=t()>0.2 and (x!=mouse.x or y!=mouse.y),
  wheel=stat(36),
 }
end

function mouse_in(x,y,w,h)
 return mouse.x>=x and mouse.x<x+w and mouse.y>=y and mouse.y<y+h
end

-- -1, 0 or 1.
function pressed_axis(less,more)
 return tonum(btnp(more))-tonum(btnp(less))
end

-- a screen that takes typing has
-- the host's commands, such as
-- "up", in place of btnp().
function commands()
 return function() return host("command") end
end

-- -1, 0 or 1.
function axis(command,less,more)
 return tonum(command==more)-tonum(command==less)
end

-- the grid -----------------------

grid_columns,grid_rows,cell_size=3,2,32

function new_grid(count,selected)
 local grid={count=count,top_row=0}
 select_cell(grid,selected or 1)
 return grid
end

function select_cell(grid,i)
 grid.selected=mid(1,i,max(1,grid.count))
 local row=(grid.selected-1)\grid_columns
 grid.top_row=mid(row-grid_rows+1,grid.top_row,row)
end

function cell_corner(grid,i,y)
 local place=i-1-grid.top_row*grid_columns
 return 6+place%grid_columns*42,y+place\grid_columns*41
end

-- calls visit(i,x,y) for each
-- cell that is in sight.
function each_cell(grid,y,visit)
 local first=grid.top_row*grid_columns+1
 for place=0,min(grid_columns*grid_rows-1,grid.count-first) do
  visit(first+place,cell_corner(grid,first+place,y))
 end
end

-- moves the selection. returns
-- whether a cell was chosen.
function update_grid(grid,y)
 local rows=pressed_axis(⬆️,⬇️)-mouse.wheel
 local to=grid.selected+rows*grid_columns
 local last_row=(grid.count-1)\grid_columns
 if (to<1 or (to-1)\grid_columns>last_row) to=grid.selected
 select_cell(grid,to+pressed_axis(⬅️,➡️))

 local chosen=btnp(🅾️)
 each_cell(grid,y,function(i,x,cell_y)
  if (mouse.moved or mouse.clicked) and mouse_in(x,cell_y,cell_size,cell_size) then
   grid.selected=i
   chosen=chosen or mouse.clicked
  end
 end)
 return chosen and grid.count>0
end

-- draw_cell(i,x,y) fills a cell
-- and returns its name.
function draw_grid(grid,y,focused,draw_cell)
 each_cell(grid,y,function(i,x,cell_y)
  local lit=focused and i==grid.selected
  pill(x-1,cell_y-1,cell_size+2,cell_size+2,lit and accent or panel)
  rectfill(x,cell_y,x+cell_size-1,cell_y+cell_size-1,panel)
  local name=draw_cell(i,x,cell_y)
  print_centred(shorten(name,39),x+cell_size/2,cell_y+cell_size+2,lit and accent or dim)
 end)
 draw_scroll_bar(grid.top_row,grid_rows,ceil(grid.count/grid_columns),y,73)
end

function draw_scroll_bar(top,shown,total,y,height)
 if (total<=shown) return
 local length=max(4,shown/total*height)
 local offset=top/(total-shown)*(height-length)
 line(126,y,126,y+height-1,panel)
 line(126,y+offset,126,y+offset+length-1,muted)
end
