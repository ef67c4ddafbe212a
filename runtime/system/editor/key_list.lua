-- the list of keys. it has a page for each of the editor's groups of keys, and
-- one for those that work everywhere.

local function common_keys()
 return {
  title="general",
  {"alt+⬅️➡️","change editor"},
  {"ctrl+5","edit the code"},
  {"ctrl+c x v","copy, cut, paste"},
  {"ctrl+z y","undo, redo"},
  {"ctrl+s","save"},
  {"with shift","save as, export"},
  {host("play_key"),"play, come back"},
  {"",""},
  {"on a number:",""},
  {"click","type it"},
  {"drag, wheel","change it"},
  {"right btn","take one off"},
  {"shift","steps of 4"},
 }
end

function show_keys()
 local pages,shown={unpack(editor.keys)},1
 add(pages,common_keys())
 dialog=function()
  draw_panel(4,115)
  local width,clicked_tab=120\#pages,false
  shown=(shown-1+arrows()-mouse.wheel+tonum(pressed(key.tab)))%#pages+1
  for i,page in ipairs(pages) do
   pill(4+(i-1)*width,7,width-1,button_size,bar)
   if button(4+(i-1)*width,7,page.title,"more keys (⬅️➡️)",i==shown,width-1) then
    shown,clicked_tab=i,true
   end
  end
  for i,row in ipairs(pages[shown]) do
   print(row[1],5,12+i*7,accent)
   print(row[2],52,12+i*7,ink)
  end
  hint=hint or "⬅️➡️: more keys. esc: go back"
  if mouse.clicked and not clicked_tab or pressed(key.escape) or pressed(key.f1) or pressed(key.enter) then
   dialog=nil
   forget_drag()
  end
 end
end
