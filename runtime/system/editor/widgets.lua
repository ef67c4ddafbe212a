-- the look of the editors. a widget is a function that draws itself, sets the
-- hint if it is under the pointer, and returns what the user did to it.

-- muted and faint are too dark for text that must be read.
well,paper,bar,faint,muted,dim,ink,accent,alarm=0,1,2,5,13,6,7,10,8
dotted=0x936c -- a fill pattern, for selections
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
 colour=lit and well or colour or hovered and ink or dim
 if face[1]=="\^" then
  print(face,x+1,y+1,colour)
 else
  print(face,x+(width+1)\2-#face*2,y+2,colour)
 end
 return hovered and mouse.clicked
end

function draw_hint()
 box(0,121,128,7,well)
 print(hint or editor.summary..". f1: keys",2,122,hint and ink or dim)
end
