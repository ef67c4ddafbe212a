-- the library: shelves of carts.
-- the host has the carts, the
-- selection and the search.

#include menu.lua
#include browser_views.lua
#include browser_pages.lua

tabs={"all","★","recent","demos","files","new"}
favourites_tab,files_tab=2,5
tabs_y=15

function _init()
 use_menu_palette()
 top_row=0
end

function read_list()
 tab,count,selected,query=host("list")
 shows_list,order,shows_parts,has_folder=host("view")
 is_indexing,unread=host("progress")
 view=shows_list and list_view or count<=6 and large_view or small_view
 local row=(selected-1)\view.columns
 local last_top=max(0,ceil(count/view.columns)-view.rows)
 top_row=min(mid(row-view.rows+1,top_row,row),last_top)
 -- an empty shelf has only its tab.
 tabs_have_focus=query=="" and (on_tabs or count==0 and not is_indexing)
end

function entry(i)
 local kind,title,author,problem,starred,parts,played,date,file=host("entry",i)
 return kind and {
  kind=kind,title=title,author=author,problem=problem,starred=starred,
  parts=parts,played=played,date=date,file=file,
 }
end

-- page is the menu, the keyboard
-- or the letters, if one is open.
function _update60()
 read_mouse()
 read_list()
 if page then
  page.point()
 else
  point_at_shelf()
 end
 for command,text in commands() do
  read_list()
  if command=="type" and text==" " and query=="" then
   command="menu"
  end
  if page then
   page.handle(command,text)
  else
   handle_on_shelf(command,text)
  end
 end
 read_list()
end

function open_tab(number)
 host("open_list",(number-1)%#tabs+1)
end

function set_query(text)
 on_tabs=false
 host("search",sub(text,1,24))
end

function handle_on_shelf(command,text)
 if command=="type" then
  set_query(query..text)
 elseif command=="erase" then
  set_query(sub(query,1,-2))
 elseif query!="" and (command=="escape" or command=="back") then
  set_query("")
 elseif command=="escape" then
  host("close")
 elseif command=="menu" then
  open_menu()
 elseif command=="search" then
  open_keyboard()
 elseif command=="next_tab" or command=="previous_tab" then
  open_tab(tab+axis(command,"previous_tab","next_tab"))
  on_tabs=false
 elseif tabs_have_focus then
  handle_on_tabs(command)
 else
  handle_on_carts(command)
 end
end

function handle_on_tabs(command)
 local turn=axis(command,"left","right")
 if turn!=0 then
  open_tab(tab+turn)
  on_tabs=true
 elseif command=="back" then
  host("close")
 elseif command=="down" or command=="choose" then
  on_tabs=false
 end
end

function handle_on_carts(command)
 local pages=axis(command,"page_up","page_down")
 local across=axis(command,"left","right")
 local letters=axis(command,"previous_letter","next_letter")
 if (shows_list) pages,across=pages+across,0
 if command=="back" or command=="up" and selected<=view.columns then
  on_tabs=query==""
 elseif command=="choose" or command=="star" then
  host(command)
 elseif command=="first" or command=="last" then
  host("select",command=="first" and 1 or count)
 elseif letters!=0 then
  host("skip_letter",letters)
  show_jump()
 elseif pages!=0 then
  scroll(pages*view.rows)
 else
  local rows=axis(command,"up","down")
  local last_row=(count-1)\view.columns
  if (rows>0 and (selected-1)\view.columns==last_row) return
  host("select",selected+across+rows*view.columns)
 end
end

function scroll(rows)
 top_row=max(0,top_row+rows)
 host("select",selected+rows*view.columns)
end

-- a jump puts the selection on
-- the top row, with what follows.
function show_jump()
 on_tabs=false
 read_list()
 top_row=(selected-1)\view.columns
end

function point_at_shelf()
 local clicked=query=="" and clicked_choice(tabs,tabs_y)
 if clicked then
  open_tab(clicked)
  on_tabs=false
 elseif mouse.clicked and mouse_in(menu_button_box()) then
  open_menu()
 elseif mouse.clicked and pencil_box() and mouse_in(pencil_box()) then
  host("edit")
 elseif mouse.wheel!=0 then
  scroll(-mouse.wheel)
 elseif mouse.moved or mouse.clicked or mouse.right_clicked then
  each_in_sight(function(i,x,y)
   if (not mouse_in(x,y,view.width,view.height)) return
   on_tabs=false
   host("select",i)
   if (mouse.clicked) host("choose")
   if (mouse.right_clicked) open_menu()
  end)
 end
end

function menu_button_box()
 return 108,0,19,7
end

function _draw()
 draw_sky("cantrip")
 uses_controller=host("uses_controller")
 draw_corners()
 if (page) return page.draw()
 if query=="" then
  draw_choices(tabs,tab,tabs_y,tabs_have_focus)
 else
  draw_query()
 end
 draw_shelf()
 draw_shelf_footer()
end

function draw_corners()
 local place=count>0 and selected..(count<2000 and "/"..count or "") or ""
 local news=is_indexing and unread>0 and "+"..unread or ""
 print("\#1"..host("help_key").." keys",1,1,dim)
 print("\#1"..place,1,8,dim)
 print("\#1menu",110,1,mouse_in(menu_button_box()) and accent or dim)
 print_right("\#1"..news,125,8,12)
end

function draw_query()
 pill(2,tabs_y,124,9,panel)
 local x=print("find ",5,tabs_y+2,dim)
 x=print(query,x,tabs_y+2,ink)
 if (t()%1<0.6) rectfill(x,tabs_y+2,x+2,tabs_y+6,accent)
end

function draw_shelf_footer()
 local cart=entry(selected)
 local choose=uses_controller and "🅾️" or "enter"
 local menu=uses_controller and "start" or "space"
 if tabs_have_focus or not cart then
  draw_footer(query=="" and host("list_name") or "",count==1 and "1 item" or count.." items","")
  if query!="" then
   draw_hints(uses_controller and "❎" or "esc","clear")
  elseif host("can_close") then
   draw_hints("⬅️➡️","shelf",uses_controller and "❎" or "esc","back to game")
  else
   draw_hints("⬅️➡️","shelf",menu,"menu")
  end
  return
 end
 draw_about(cart)
 local verb=cart.kind=="cart" and "play" or cart.kind=="template" and "make" or "open"
 if uses_controller then
  draw_hints(choose,verb,"x","find","y","★",menu,"menu")
 else
  draw_hints("a-z","find",choose,verb,menu,"menu")
 end
end

function draw_about(cart)
 local note=cart.author
 if (cart.kind=="folder") note="folder"
 if (cart.kind=="parent") note="up from "..sub(host("list_name"),-22)
 if (note=="") note=cart.file
 if cart.parts>0 then
  note=shorten(note,80).."  "..(cart.parts+1).." parts"
 end
 if (cart.problem!="") note="\fe"..cart.problem
 draw_footer((cart.starred and "\f9★\f7" or "")..cart.title,note,"")
end
