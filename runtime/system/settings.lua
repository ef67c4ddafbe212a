-- the settings: a page of options,
-- one of keys, and one of the
-- controller's buttons.

#include menu.lua

tabs={"general","keys","controller"}
tabs_y,rows_y,rows_shown,actions_y=15,26,11,117
action_names={"set","add","clear","cancel"}

function _init()
 use_menu_palette()
 open_tab(1)
 row=1
end

-- row 0 is the tabs. the last row
-- of a page of bindings resets it.
function open_tab(number)
 tab=(number-1)%#tabs+1
 count=host("count",tab)+(tab>1 and 1 or 0)
 row,top,action=0,0,nil
 row_height=tab==1 and 11 or 7
end

function _update60()
 read_mouse()
 if (host("seconds_to_press")>0) return
 point()
 for command in commands() do
  if action then
   handle_action(command)
  else
   handle(command)
  end
 end
 top=mid(row-rows_shown,top,max(row-1,0))
end

function point()
 local clicked=clicked_choice(tabs,tabs_y)
 if clicked then
  open_tab(clicked)
 elseif action then
  clicked=clicked_choice(actions,actions_y)
  action=clicked or action
  if (mouse.clicked) handle_action(clicked and "choose" or "back")
 elseif mouse.wheel!=0 then
  row=mid(1,row-mouse.wheel*3,count)
 elseif (mouse.moved or mouse.clicked) and mouse_in(0,rows_y,128,min(count,rows_shown)*row_height) then
  row=top+(mouse.y-rows_y)\row_height+1
  if (mouse.clicked) handle(tab==1 and mouse.x<arrow_x(row)+6 and mouse.x>56 and "left" or "choose")
 end
end

function handle(command)
 local turn=axis(command,"left","right")
 local tab_turn=axis(command,"previous_tab","next_tab")
 if command=="back" or command=="escape" then
  host("close")
 elseif tab_turn!=0 or turn!=0 and (row==0 or tab>1) then
  open_tab(tab+turn+tab_turn)
 elseif row>0 and tab==1 and (turn!=0 or command=="choose") then
  host("change",row,turn==0 and 1 or turn)
 elseif row>0 and command=="choose" then
  actions=row==count and {"cancel","reset"} or action_names
  action=1
 else
  local move=axis(command,"up","down")+tonum(command=="choose")
  row=(row+move)%(count+1)
  row=mid(0,row+axis(command,"page_up","page_down")*rows_shown,count)
 end
end

function handle_action(command)
 action=mid(1,action+axis(command,"left","right"),#actions)
 local name=command=="choose" and actions[action]
 if name=="set" or name=="add" then
  host("capture",tab,row,name=="add")
 elseif name=="clear" or name=="reset" then
  host(name,tab,row)
 end
 if (name or command=="back" or command=="escape") action=nil
end

function _draw()
 draw_sky("settings")
 draw_choices(tabs,tab,tabs_y,row==0)
 for i=top+1,min(top+rows_shown,count) do
  local draw=tab==1 and draw_option or draw_binding
  draw(i,rows_y+(i-top-1)*row_height,i==row)
 end
 draw_scroll_bar(top,rows_shown,count,rows_y,rows_shown*7)
 draw_settings_footer()
end

function arrow_x(i)
 local _,value=host("option",i)
 return 111-text_width(value)
end

function draw_option(i,y,lit)
 local name,value=host("option",i)
 pill(2,y+1,124,9,lit and accent or panel)
 print(name,5,y+3,lit and night or dim)
 print_right(value,117,y+3,lit and night or ink)
 if lit then
  print("◀",arrow_x(i),y+3,4)
  print("▶",120,y+3,4)
 end
end

function binding(i)
 if (i==count) return "reset all",""
 return host("binding",tab,i)
end

function draw_binding(i,y,lit)
 local name,triggers=binding(i)
 if lit then
  pill(1,y,123,7,accent)
 elseif i%2==0 then
  rectfill(2,y,122,y+6,panel)
 end
 print(name,3,y+1,lit and night or dim)
 print(shorten(triggers,66),55,y+1,lit and night or triggers=="none" and muted or ink)
end

function draw_settings_footer()
 local seconds=host("seconds_to_press")
 local name,note="","changes are kept at once"
 if row>0 and tab==1 then
  name,_,note=host("option",row)
 elseif row>0 then
  name,note=binding(row)
 end
 if seconds>0 then
  draw_footer("\fapress a "..(tab==2 and "key" or "button").." for",name,"or wait "..seconds.." to cancel")
 elseif action then
  rectfill(0,107,127,127,panel)
  print_centred(name,64,109,ink)
  draw_choices(actions,action,actions_y,true)
 else
  draw_footer(name,note,"")
  local pad=host("uses_controller")
  local key,verb="⬅️➡️",row==0 and "page" or "change"
  if (row>0 and tab>1) key=pad and "🅾️" or "enter"
  draw_hints(key,verb,pad and "❎" or "esc","back")
 end
end
