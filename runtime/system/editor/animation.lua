-- the preview of an animation. it goes on while its frames are being drawn.

-- {x, y, size, count, fps}, or nil. the frames are squares of `size` sprites,
-- side by side from x,y.
animation=nil

local most_frames,most_guessed=16,8
local phase=0

local function frame_area(index)
 local size=animation.size
 local column=animation.x+index*size
 return {x=column%16,y=(animation.y+column\16*size)%16,w=size,h=size}
end

local function is_blank(area)
 for pixel in all(read_block(sprite_pixels,pixels_of(area))) do
  if (pixel!=0) return false
 end
 return true
end

-- the frames are the marked sprites, or else those up to the next blank one.
function toggle_animation(size)
 local area=chosen_sprites
 if animation then
  animation=nil
 elseif area.is_marked and area.w>area.h then
  animation={x=area.x,y=area.y,size=area.h,count=area.w\area.h,fps=8}
 else
  animation={x=area.x,y=area.y,size=area.is_marked and area.w or size,count=2,fps=8}
  while animation.count<most_guessed and not is_blank(frame_area(animation.count)) do
   animation.count+=1
  end
 end
 phase=0
end

-- underlines the frames on the sheet.
function draw_animation_marks()
 if (not animation) return
 for index=0,animation.count-1 do
  local x,y,w,h=sheet_box(frame_area(index))
  box(x+1,y+h-1,w-2,1,index==flr(phase) and accent or 12)
 end
end

function run_animation(x,y)
 print("count",x+19,y+2,dim)
 animation.count=spinner(x+40,y,animation.count,1,most_frames,"how many frames there are")
 print("fps",x+19,y+11,dim)
 animation.fps=spinner(x+40,y+9,animation.fps,1,60,"frames a second")
 phase=(phase+animation.fps/60)%animation.count

 local frame=pixels_of(frame_area(flr(phase)))
 box(x,y+1,16,16,well)
 sspr(frame.x,frame.y,frame.w,frame.h,x,y+1,16,16)
 lift_art(x,y+1,16,16)
 outline(x-1,y,18,18,muted)
 hovering(x,y,16,18,"frames from sprite "..sprite_name(sprite_at(animation.x,animation.y)))
end
