-- the look of the editors. a widget is a function that draws itself, sets the
-- hint if it is under the pointer, and returns what the user did to it.

well,paper,bar,faint,muted,dim,ink,accent,alarm=0,1,2,5,13,6,7,10,8
button_size=9

function box(x,y,w,h,colour)
 rectfill(x,y,x+w-1,y+h-1,colour)
end

function outline(x,y,w,h,colour)
 rect(x,y,x+w-1,y+h-1,colour)
end

function pill(x,y,w,h,colour)
 rrectfill(x,y,w,h,1,colour)
end

function padded(number,digits)
 return sub("000"..number,-digits)
end

function say(message)
 host("say",message)
end

-- whether the pointer is in the box, which `about` then describes.
function hovering(x,y,w,h,about)
 if (not pointing_at(x,y,w,h)) return false
 hint=about
 return true
end

function clicked(x,y,w,h,about)
 return hovering(x,y,w,h,about) and mouse.clicked
end

-- `face` is an icon or some text.
function button(x,y,face,about,lit,width,colour)
 width=width or button_size
 local hovered=hovering(x,y,width,button_size,about)
 if (lit or hovered) pill(x,y,width,button_size,lit and accent or faint)
 colour=lit and well or colour or hovered and ink or 6
 if face[1]=="\^" then
  print(face,x+1,y+1,colour)
 else
  print(face,x+(width+1)\2-#face*2,y+2,colour)
 end
 return hovered and mouse.clicked
end

-- a number from least to most, between two arrows. returns its new value.
function spinner(x,y,value,least,most,about)
 local digits=#tostr(most)
 local width=digits*4+9
 local hovered=hovering(x,y,width,button_size,about)
 pill(x,y,width,button_size,well)
 print(padded(value,digits),x+5,y+2,ink)
 for side=-1,1,2 do
  local tip=side<0 and x+1 or x+width-2
  pset(tip,y+4,hovered and accent or dim)
  line(tip-side,y+3,tip-side,y+5)
 end
 if (not hovered) return value
 local change=mouse.wheel
 if (click_repeats()) change=mouse.start_x<x+width/2 and -1 or 1
 return change==0 and value or mid(least,value+change*(shift and 8 or 1),most)
end

function draw_hint()
 box(0,121,128,7,well)
 print(hint or editor.summary..". f1: keys",2,122,hint and 6 or dim)
end
