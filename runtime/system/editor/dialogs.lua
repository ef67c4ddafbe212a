-- questions. while `dialog` is set, it is called each
-- frame and has all the input.

function draw_panel(y,height)
 fillp(▒)
 box(0,0,128,121,well)
 fillp()
 pill(2,y,124,height,accent)
 box(3,y+1,122,height-2,paper)
end

-- a choice is {label, action}. its initial picks it; enter picks the first
-- and escape the last.
function ask(question,choices)
 local lines=split(question,"\n")
 local y=46-#lines*3
 dialog=function()
  draw_panel(y,#lines*7+24)
  for i,text in ipairs(lines) do
   print(text,64-#text*2,y+i*7-1,ink)
  end
  local pitch=118\#choices
  for i,choice in ipairs(choices) do
   local label,action=unpack(choice)
   local x,top=6+(i-1)*pitch,y+#lines*7+10
   local by_key=typed(label[1]) or i==1 and pressed(key.enter) or i==#choices and pressed(key.escape)
   pill(x,top,pitch-2,button_size,bar)
   if button(x,top,label,label.." ("..label[1]..")",i==1,pitch-2) or by_key then
    dialog=nil
    forget_drag()
    if (action) action()
    return
   end
  end
 end
end

function ask_to_save()
 revert()
 ask("save your changes\nbefore closing?",{
  {"save",function() if (host("save")) host("close") end},
  {"discard",function() host("close") end},
  {"cancel"},
 })
end
