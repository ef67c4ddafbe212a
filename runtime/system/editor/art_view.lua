-- the ways of looking at art that the sprite and map editors share.

in_cart_colours,in_hex,shows_grid=true,false,false

-- has the host show what has been drawn in this box in the cart's own colours.
-- colour 3 must not be drawn over it afterwards.
function lift_art(x,y,w,h)
 if (in_cart_colours) host("lift_art",x,y,w,h)
end

function lift_canvas(canvas)
 local frame,x,y,w,h=canvas.frame,screen_box(canvas,canvas.bounds)
 local left,top=max(x,frame.x),max(y,frame.y)
 lift_art(left,top,min(x+w,frame.x+frame.w)-left,min(y+h,frame.y+frame.h)-top)
end

function has_own_colours()
 for colour=0,15 do
  if (host("shown_colour",colour)!=colour) return true
 end
end

function toggle_cart_colours()
 if (not has_own_colours()) return say("this cart has the standard colours")
 in_cart_colours=not in_cart_colours
end

function sprite_name(sprite)
 return in_hex and "0x"..hex(sprite,2) or tostr(sprite)
end

function draw_grid(canvas,colour)
 if (not shows_grid or canvas.zoom<4) return
 local x,y,w,h=screen_box(canvas,visible_area(canvas))
 for left=x,x+w-1,canvas.zoom do
  line(left,y,left,y+h-1,colour)
 end
 for top=y,y+h-1,canvas.zoom do
  line(x,top,x+w-1,top,colour)
 end
end

-- a canvas that is_full takes the room of the sheet. one that is_bare takes
-- that of the bars too.
function toggle_full_view(canvas,bare)
 canvas.is_bare=bare and not canvas.is_bare
 canvas.is_full=canvas.is_bare or not canvas.is_full
 if (canvas.is_bare) say("tab brings the tools back")
end

function full_frame(canvas)
 return canvas.is_bare and {x=0,y=0,w=128,h=128} or {x=0,y=9,w=128,h=101}
end

function run_full_view_button(canvas,x,y)
 if (button(x,y,icons.full_view,"a larger view (tab)",canvas.is_full)) toggle_full_view(canvas)
end

function run_view_keys(canvas)
 if (pressed(key.tab) and not alt and not ctrl) toggle_full_view(canvas,shift)
 if (typed"^g") shows_grid=not shows_grid
 if (typed"^h") in_hex=not in_hex
 if (typed"c") toggle_cart_colours()
end

-- 1 for zooming in, and -1 for out.
function typed_zoom()
 return typed_axis("-_<,","=+>.")
end
