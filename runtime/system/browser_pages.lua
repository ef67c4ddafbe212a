-- what opens over the library's
-- shelf. a page can point() with
-- the mouse, handle() a command
-- and draw().

function close_page()
 page=nil
end

function is_cancel(command)
 return command=="back" or command=="escape" or command=="menu"
end

-- the menu -----------------------

order_names={"name","date","time played"}
menu_x,menu_y,menu_width=54,17,72

-- a row that has a value stays
-- open when it is changed.
function menu_rows(pico8_saves)
 local rows,cart={},entry(selected)
 local function row(label,note,action,has_value)
  add(rows,{label=label,note=note,action=action,has_value=has_value})
 end
 local function keys(key,button)
  return "or press "..(uses_controller and button or key)
 end

 if cart and cart.kind=="cart" then
  row(cart.starred and "remove ★" or "add ★",keys("ctrl+s","y"),function() host("star") end)
  row("edit","open it in the editors",function() host("edit") end)
 end
 row("search",uses_controller and "or press x" or "or just type",open_keyboard)
 row("go to letter",keys("ctrl+⬅️➡️","a trigger"),open_letters)
 row("random pick","from this shelf",function()
  host("pick_at_random")
  on_tabs=false
 end)
 row("view: "..(shows_list and "list" or "grid"),"covers or titles",function()
  host("set_view",not shows_list,order)
 end,true)
 row("sort: "..order_names[order],({"from a to z","newest file first","most played first"})[order],function(turn)
  host("set_view",shows_list,(order+turn-1)%#order_names+1)
 end,true)
 row("parts: "..(shows_parts and "shown" or "hidden"),"carts that another cart loads",function()
  host("show_parts",not shows_parts)
 end,true)
 if tab==files_tab then
  row("in library: "..(has_folder and "yes" or "no"),"list this folder under \"all\"",function()
   host("set_folder_in_library",not has_folder)
  end,true)
 end
 if pico8_saves>0 then
  row("pico-8's saves","copy the "..pico8_saves.." not yet here",function() host("copy_pico8_saves") end)
 end
 row("settings","keys, controller and picture",function() host("settings") end)
 row("quit","leave cantrip",function() host("quit") end)
 return rows
end

function open_menu()
 local pico8_saves=host("pico8_saves")
 -- rows at the top come and go with
 -- the selection, so the chosen one
 -- is counted from the bottom.
 read_list()
 local from_end=#menu_rows(pico8_saves)-1
 local function rows_and_chosen()
  local rows=menu_rows(pico8_saves)
  return rows,max(1,#rows-from_end)
 end

 local function handle(command)
  local rows,chosen=rows_and_chosen()
  local row,turn=rows[chosen],axis(command,"left","right")
  from_end=(#rows-chosen-axis(command,"up","down"))%#rows
  if is_cancel(command) then
   close_page()
  elseif row.has_value and (turn!=0 or command=="choose") then
   row.action(turn==0 and 1 or turn)
  elseif command=="choose" then
   close_page()
   row.action()
  end
 end

 local function point()
  if (not (mouse.moved or mouse.clicked)) return
  local rows=rows_and_chosen()
  local is_on_row=mouse_in(menu_x,menu_y,menu_width,#rows*7)
  if (is_on_row) from_end=#rows-1-(mouse.y-menu_y)\7
  if (mouse.clicked) handle(is_on_row and "choose" or "back")
 end

 local function draw()
  local rows,chosen=rows_and_chosen()
  for i,row in ipairs(rows) do
   local y=menu_y+(i-1)*7
   if (i==chosen) pill(menu_x,y,menu_width,7,accent)
   print(row.label,menu_x+2,y+1,i==chosen and night or ink)
  end
  local cart=entry(selected)
  if (cart) draw_details(cart)
  draw_footer(cart and cart.title or "",rows[chosen].note,"")
  draw_hints(uses_controller and "🅾️" or "enter","choose",uses_controller and "❎" or "esc","back")
 end

 page={handle=handle,point=point,draw=draw}
end

function draw_details(cart)
 pill(2,menu_y,50,50,panel)
 draw_cover(selected,cart,3,menu_y+1,48)
 local y=menu_y+53
 for text in all{
  cart.author,cart.file,cart.date,
  cart.played!="" and "\f6for \f7"..cart.played or "",
  cart.parts>0 and (cart.parts+1).." parts" or "",
 } do
  if text!="" then
   print(shorten(text,49),3,y,dim)
   y+=7
  end
 end
end

-- keys on the screen -------------

key_columns,key_width,key_height=13,9,9

-- press(key) takes a key that is
-- chosen, and otherwise() any
-- other command.
function open_keys(keys,y,press,otherwise,draw)
 local chosen,rows=1,ceil(#keys/key_columns)
 local function key_box(i)
  return 5+(i-1)%key_columns*key_width,y+(i-1)\key_columns*key_height,key_width,key_height
 end

 page={}
 function page.handle(command,text)
  local column=((chosen-1)%key_columns+axis(command,"left","right"))%key_columns
  local row=((chosen-1)\key_columns+axis(command,"up","down"))%rows
  chosen=min(row*key_columns+column+1,#keys)
  if (command=="choose") return press(keys[chosen])
  otherwise(command,text)
 end
 function page.point()
  for i=1,#keys do
   if (mouse.moved or mouse.clicked) and mouse_in(key_box(i)) then
    chosen=i
    if (mouse.clicked) press(keys[i])
   end
  end
 end
 function page.draw()
  draw()
  rectfill(0,y-2,127,y+rows*key_height+1,panel)
  for i,key in ipairs(keys) do
   local x,key_y,w,h=key_box(i)
   if (i==chosen) pill(x,key_y,w,h,accent)
   print_centred(key,x+4,key_y+2,i==chosen and night or ink)
  end
 end
end

function open_keyboard()
 local function press(key)
  if (key=="ok") return close_page()
  set_query(key=="◀" and sub(query,1,-2) or query..(key=="_" and " " or key))
 end

 local function otherwise(command,text)
  if command=="type" or command=="erase" then
   close_page()
   handle_on_shelf(command,text)
  elseif command=="back" and query!="" then
   press("◀")
  elseif is_cancel(command) or command=="search" then
   close_page()
  end
 end

 -- the first matches show above.
 local function draw()
  draw_query()
  if (count==0) draw_empty_shelf()
  for i=1,query=="" and 0 or min(count,8) do
   local cart,y=entry(i),shelf_y+(i-1)*7+1
   local title_end=print(shorten(cart.title,80),3,y,ink)
   print_right(shorten(cart.author,118-title_end),123,y,dim)
  end
  if uses_controller then
   draw_hints("🅾️","type","❎","erase","start","done")
  else
   draw_hints("a-z","type","esc","done")
  end
 end

 local keys=split("abcdefghijklmnopqrstuvwxyz0123456789_◀","",false)
 add(keys,"ok")
 open_keys(keys,91,press,otherwise,draw)
end

function open_letters()
 local function press(letter)
  close_page()
  host("go_to_letter",letter)
  show_jump()
 end

 local function otherwise(command,text)
  if (command=="type") return press(text)
  if (is_cancel(command)) close_page()
 end

 local function draw()
  print_centred("go to the titles under",64,38,dim)
  draw_hints(uses_controller and "🅾️" or "enter","go",uses_controller and "❎" or "esc","back")
 end

 open_keys(split("abcdefghijklmnopqrstuvwxyz#","",false),52,press,otherwise,draw)
end
