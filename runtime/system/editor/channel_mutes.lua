-- mute and solo. they change what the music editor plays, and not the cart.

local is_muted,solo={}

function is_heard(channel)
 if (solo) return channel==solo
 return not is_muted[channel]
end

local function toggle_mute(channel)
 for each=0,3 do
  is_muted[each]=not is_heard(each)
 end
 is_muted[channel],solo=not is_muted[channel],nil
end

local function toggle_solo(channel)
 solo=solo!=channel and channel or nil
end

function run_mute_keys()
 for channel=0,3 do
  local toggle=shift and toggle_solo or toggle_mute
  if (alt and pressed(key.one+channel)) toggle(channel)
 end
end

function run_mute_buttons(channel,x,y)
 local heard,keys=is_heard(channel),"+"..channel+1 ..")"
 if button(x,y,heard and icons.heard or icons.muted,(heard and "mute" or "unmute").." (alt"..keys,nil,nil,not heard and 14 or nil) then
  toggle_mute(channel)
 end
 if (button(x+11,y,"solo","hear only this (shift+alt"..keys,solo==channel,19)) toggle_solo(channel)
end

local function pattern_after(pattern)
 if (not get_pattern_flag(pattern,1)) return (pattern+1)%pattern_count
 while pattern>0 and not get_pattern_flag(pattern,0) do
  pattern-=1
 end
 return pattern
end

-- has silent sounds of the same length stand in for those of muted channels,
-- which keeps the music's timing. the next pattern may start before the next frame.
function apply_mutes()
 local pattern=stat(54)
 if (pattern<0) return
 local is_silent={}
 for each in all{pattern_after(pattern),pattern} do
  for heard in all{false,true} do
   for channel=0,3 do
    local sound,on=get_channel(each,channel)
    if (on and is_heard(channel)==heard) is_silent[sound]=not heard
   end
  end
 end
 for sound,silent in pairs(is_silent) do
  if (silent) stand_in(sound,0,peek(sound_address(sound)+filters_at,4))
 end
end
