-- a number that can be clicked up and down, dragged, scrolled or typed.

-- the number that is being typed: {spinner, text, size, finished}.
local entry
local value_before_drag

-- takes the keys that belong to that number, before anything else sees them.
-- any other key, or a click, finishes it.
function read_number_entry()
 if (entry and entry.finished) entry=nil
 if (not entry) return
 local passes_on=ctrl or alt or mouse.wheel!=0
 for character in all(typed_text) do
  if character>="0" and character<="9" then
   entry.text..=character
  elseif character=="\b" then
   entry.text=sub(entry.text,1,-2)
  elseif character!="\r" then
   passes_on=true
  end
 end
 if (pressed(key.escape)) entry.text=""
 local dx,dy=arrows()
 entry.finished=passes_on or mouse.clicked or dx!=0 or dy!=0 or #entry.text>=entry.size
  or pressed(key.enter) or pressed(key.escape)
 if (not passes_on) take_keys()
end

local function draw_spinner(x,y,width,text,hovered,is_typing)
 pill(x,y,width,button_size,well)
 if (is_typing) box(x+4,y+1,width-8,7,accent)
 print(text,x+5,y+2,is_typing and well or ink)
 for side=-1,1,2 do
  local tip=side<0 and x+1 or x+width-2
  pset(tip,y+4,hovered and accent or dim)
  line(tip-side,y+3,tip-side,y+5)
 end
end

-- -1 or 1 over an arrow, and 0 over the digits.
local function side_of(pointer_x,x,width)
 return pointer_x<x+5 and -1 or pointer_x>=x+width-5 and 1 or 0
end

-- a number from least to most, between two arrows. returns its new value.
function spinner(x,y,value,least,most,about)
 local size,id=#tostr(most),x+y*128
 local width=size*4+9
 local hovered=hovering(x,y,width,button_size,about)
 local is_typing=entry and entry.spinner==id
 local text=is_typing and entry.text!="" and entry.text or padded(value,size)
 draw_spinner(x,y,width,text,hovered,is_typing)
 if is_typing then
  hint="type "..least.." to "..most..", then enter"
  if (entry.finished and entry.text!="") return mid(least,tonum(sub(entry.text,1,size)),most)
 end
 if (not hovered) return value

 local change=mouse.wheel
 local side=mouse.down==right_button and -1 or mouse.down and side_of(mouse.start_x,x,width)
 if side==0 then
  if (mouse.clicked) entry,value_before_drag={spinner=id,text="",size=size},value
  local distance=mouse.x-mouse.start_x+mouse.start_y-mouse.y
  if (abs(distance)>2) entry=nil
  if (not entry) return mid(least,value_before_drag+distance\2,most)
 elseif click_repeats() then
  change=side
 end
 return change==0 and value or mid(least,value+change*(shift and 4 or 1),most)
end
