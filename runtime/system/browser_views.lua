-- the library's three ways to
-- show a shelf.

shelf_y=27

-- a few carts get large covers,
-- with their titles below.
large_view={
 columns=3,rows=2,x=6,y=26,
 width=32,height=32,step_x=42,step_y=41,
}
small_view={
 columns=5,rows=3,x=2,y=shelf_y,
 width=22,height=22,step_x=25,step_y=26,
}
list_view={
 columns=1,rows=11,x=1,y=shelf_y-1,
 width=123,height=7,step_x=0,step_y=7,
}

function corner_of(i)
 local place=i-1-top_row*view.columns
 return view.x+place%view.columns*view.step_x,view.y+place\view.columns*view.step_y
end

-- calls visit(i,x,y) for each
-- entry that is in sight.
function each_in_sight(visit)
 local first=top_row*view.columns+1
 for i=first,min(first+view.columns*view.rows-1,count) do
  visit(i,corner_of(i))
 end
end

function draw_shelf()
 if (count==0) return draw_empty_shelf()
 each_in_sight(function(i,x,y)
  local draw=shows_list and draw_row or draw_cell
  draw(i,x,y,i==selected and not tabs_have_focus)
 end)
 if not shows_list then
  local next_page=(top_row+view.rows)*view.columns
  for i=1,view.columns*view.rows do
   host("prepare_cover",next_page+i)
  end
 end
 draw_pencil(pencil_box())
 draw_scroll_bar(top_row,view.rows,ceil(count/view.columns),shelf_y-1,76)
end

function draw_empty_shelf()
 local news,advice="nothing here yet","drop a folder on this window"
 if query!="" then
  news,advice="no cart matches","try a title or an author"
 elseif tab==favourites_tab then
  advice="the menu gives a cart a ★"
 end
 if (is_indexing) news,advice="looking for carts",""
 print_centred(news,64,56,ink)
 print_centred(advice,64,66,dim)
end

function draw_cell(i,x,y,lit)
 local cart,size=entry(i),view.width
 pill(x-1,y-1,size+2,size+2,lit and accent or panel)
 draw_cover(i,cart,x,y,size)
 -- a cover is laid over all that
 -- is drawn, so a star goes below.
 if view==large_view then
  local room=lit and pencil_box() and 10 or 0
  local title=(cart.starred and "★" or "")..cart.title
  print_centred(shorten(title,39-room),x+(size-room)/2,y+size+2,lit and accent or dim)
 elseif cart.starred then
  rectfill(x+4,y+size,x+size-5,y+size+1,9)
 end
end

function draw_cover(i,cart,x,y,size)
 rectfill(x,y,x+size-1,y+size-1,panel)
 local middle_x,middle_y=x+size\2,y+size\2
 if cart.kind=="folder" or cart.kind=="parent" then
  draw_folder(middle_x,middle_y,cart)
 elseif cart.problem!="" then
  draw_blank_cart(middle_x,middle_y,"!",8,8)
 elseif not host("show_cover",i,x,y,size) then
  draw_blank_cart(middle_x,middle_y,sub(cart.title,1,1),muted,dim)
 end
end

function draw_folder(x,y,folder)
 pill(x-10,y-8,9,5,4)
 pill(x-10,y-6,20,13,4)
 pill(x-10,y-4,20,12,9)
 print_centred(folder.kind=="parent" and "⬆️" or sub(folder.title,1,4),x-1,y-1,night)
end

function draw_blank_cart(x,y,letter,shell_colour,colour)
 pill(x-7,y-9,14,18,shell_colour)
 rectfill(x-5,y-7,x+4,y+3,night)
 print_centred(letter,x-1,y-4,colour)
 for pin=0,3 do
  rectfill(x-5+pin*3,y+6,x-5+pin*3,y+8,accent)
 end
end

-- the right of a row has what
-- the shelf is sorted by.
function draw_row(i,x,y,lit)
 local cart=entry(i)
 local is_folder=cart.kind=="folder" or cart.kind=="parent"
 local note=cart.problem!="" and "broken" or ({cart.author,cart.date,cart.played})[order]
 if (cart.kind=="template") note=""
 if lit then
  pill(x,y,view.width,7,accent)
 elseif i%2==0 then
  rectfill(x+1,y,x+view.width-2,y+6,panel)
 end
 local title=(cart.starred and "★" or "")..cart.title..(is_folder and "/" or "")
 local right=x+view.width-(lit and pencil_box() and 11 or 2)
 local colour=cart.problem!="" and 14 or (cart.starred or is_folder) and 9 or ink
 local title_end=print(shorten(title,note=="" and 110 or 75),x+2,y+1,lit and night or colour)
 print_right(shorten(note,min(right-title_end-4,60)),right,y+1,lit and 4 or dim)
end

-- the selected cart has a pencil
-- to edit it, if there is room.
function pencil_box()
 if (tabs_have_focus or view==small_view or host("entry",selected)!="cart") return
 local x,y=corner_of(selected)
 if (shows_list) return x+view.width-9,y,9,7
 return x+view.width-5,y+view.height+1,9,7
end

function draw_pencil(x,y,w,h)
 if (not x) return
 pill(x,y,w,h,mouse_in(x,y,w,h) and ink or accent)
 print("\^.\16\56\28\10\6\0\0\0",x+1,y+1,night)
end
