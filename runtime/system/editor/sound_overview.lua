-- all 64 sounds at a glance.

local columns,cell_width=8,16

-- such as "sfx 8: in patterns 0 1 4".
local function describe(sound)
 local users=""
 for pattern=0,pattern_count-1 do
  if (pattern_plays(pattern,sound)) users..=" "..pattern
 end
 if (#users>11) users=sub(users,1,9)..".."
 local about=is_drawn_wave(sound) and "a drawn waveform"
  or users!="" and "in pattern"..users
  or has_notes(sound) and "in no pattern"
  or "free"
 return "sfx "..sound..": "..about
end

-- two notes, or four samples, go to a column of pixels. the few rows span only
-- the pitches that the sound uses.
local function draw_thumbnail(sound,x,y,height)
 local lowest,highest=63,0
 for index=0,note_count-1 do
  local note=get_note(sound,index)
  if (note.volume>0) lowest,highest=min(lowest,note.pitch),max(highest,note.pitch)
 end
 for index=0,note_count-3 do
  local note=get_note(sound,index)
  if is_drawn_wave(sound) then
   pset(x+index\2,y+(height-1)*(.5-wave_sample(sound,index*2)/256)+.5,11)
  elseif note.volume>0 then
   pset(x+index\2,y+height-1-(note.pitch-lowest)*height\(highest-lowest+1),note_colour(note))
  end
 end
end

-- fills the screen from `top` down. returns the sound that was clicked.
function run_sound_overview(chosen,top)
 local height,clicked_sound=(120-top)\columns
 for sound=0,sound_count-1 do
  local x,y=sound%columns*cell_width,top+sound\columns*height
  local is_used=is_drawn_wave(sound) or has_notes(sound)
  box(x,y,cell_width-1,height-1,playing_note(sound) and bar or well)
  print(padded(sound,2),x+4,y+(is_used and 0 or 2),sound==chosen and accent or is_used and dim or faint)
  if (is_used) draw_thumbnail(sound,x,y+6,height-7)
  if pointing_at(x,y,cell_width,height) and clicked(x,y,cell_width,height,describe(sound)) then
   clicked_sound=sound
  end
 end
 if (chosen) outline(chosen%columns*cell_width-1,top+chosen\columns*height-1,cell_width+1,height+1,accent)
 return clicked_sound
end

-- returns the sound that the arrows lead to.
function run_overview_keys(chosen)
 local dx,dy=arrows()
 return (chosen+dx+dy*columns)%sound_count
end
