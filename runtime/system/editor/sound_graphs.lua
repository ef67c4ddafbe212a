-- the views in which a sound is drawn with the mouse.

local top,pitches=40,64
-- below the pitches lie a ruler, on which notes are selected, and the volumes.
local ruler_top,ruler_height,volume_top,volume_height=104,5,109,11

-- while the user drags in a graph, calls visit(column,y) for each column that
-- the pointer has crossed since the last frame.
local function sweep(column_width,visit)
 local last=128\column_width-1
 local from_x,from_y=mouse.x,mouse.y
 if (not mouse.clicked) from_x,from_y=from_x-mouse.dx,from_y-mouse.dy
 local from,to=mid(0,from_x\column_width,last),mid(0,mouse.x\column_width,last)
 if (from==to) return visit(to,mouse.y)
 for column=from+sgn(to-from),to,sgn(to-from) do
  visit(column,flr(from_y+(mouse.y-from_y)*(column-from)/(to-from)))
 end
end

-- ctrl keeps to the minor pentatonic scale on c.
local pentatonic=split"0,0,3,3,3,5,5,7,7,10,10,10"

local function pitch_at(y)
 local pitch=mid(0,top+pitches-1-y,63)
 return ctrl and pitch\12*12+pentatonic[pitch%12+1] or pitch
end

local function paint_pitch(sound,index,y)
 local before=get_note(sound,index)
 if not shift then
  write_note(sound,index,pitch_at(y))
 elseif before.volume>0 then
  write_note(sound,index,before.pitch)
 end
 if (pack_note(before)!=pack_note(get_note(sound,index))) audition(sound,index)
end

local function paint_volume(sound,index,y)
 if (mouse.down==right_button) return erase_note(sound,index)
 change_note(sound,index,{volume=mid(0,ceil((volume_top+volume_height-1-y)/1.5),7)})
end

local function pick_up(note)
 if (note.volume>0) pen_note.wave,pen_note.custom,pen_note.effect=note.wave,note.custom,note.effect
end

local function draw_notes(sound,cursor)
 box(0,top,128,pitches,well)
 box(0,volume_top,128,volume_height,well)
 for pitch=12,63,12 do
  line(0,top+63-pitch,127,top+63-pitch,paper)
 end
 local playing=playing_note(sound)
 for index=0,note_count-1 do
  local note,x=get_note(sound,index),index*4
  local selected=is_selected(cursor,index)
  if (selected) box(x,top,4,pitches,paper)
  if (index==playing) box(x,top,3,pitches,bar)
  local tick=(selected or index==cursor.index or index%4==0) and 3 or 1
  box(x,ruler_top+2-tick\2,3,tick,index==cursor.index and accent or selected and 12 or muted)
  if note.volume>0 then
   local y,height=top+63-note.pitch,ceil(note.volume*1.5)
   box(x+1,y,1,note.pitch+1,note.effect>0 and 14 or muted)
   box(x,max(y-1,top),3,2,note_colour(note))
   box(x,volume_top+volume_height-height,3,height,12)
  end
 end
end

local function draw_loop(sound)
 local start,finish=peek(sound_address(sound)+loop_start_at,2)
 if (start==0 and finish==0) return
 fillp(▒)
 line(start*4-1,top,start*4-1,top+pitches-1,accent)
 if (finish>start) line(finish*4-1,top,finish*4-1,top+pitches-1,accent)
 fillp()
end

local function run_graph_keys(sound,cursor)
 run_note_keys(sound,cursor)
 run_octave_keys()
 local dx,dy=arrows()
 if (dx!=0) move_cursor(cursor,cursor.index+dx*(ctrl and 4 or 1),1,shift)
 if (dy!=0) transpose(sound,cursor,-dy*(shift and 12 or 1))
end

function run_pitch_graph(sound,cursor)
 if (not mid_drag()) run_graph_keys(sound,cursor)
 local index=mid(0,mouse.x\4,note_count-1)
 if pointing_at(0,top,128,pitches) then
  if mouse.down==right_button then
   pick_up(get_note(sound,index))
  elseif mouse.down then
   sweep(4,function(column,y) paint_pitch(sound,column,y) end)
   move_cursor(cursor,index,1)
  end
  local name,octave=pitch_name(pitch_at(mouse.y))
  hint="note "..index..": "..name..octave..". ctrl: in tune"
 elseif hovering(0,ruler_top,128,ruler_height,"drag here to select notes") then
  if (mouse.clicked and not shift) move_cursor(cursor,index,1)
  if (mouse.down) move_cursor(cursor,index,1,true)
 elseif pointing_at(0,volume_top,128,volume_height) then
  if (mouse.down) sweep(4,function(column,y) paint_volume(sound,column,y) end)
  hint="volume "..get_note(sound,index).volume..". right click: erase"
 end
 draw_notes(sound,cursor)
 draw_loop(sound)
end

function run_wave_graph(sound)
 local address,middle,reach=sound_address(sound),top+40,39
 if hovering(0,top,128,80,"draw instrument "..sound.."'s wave") and mouse.down then
  sweep(2,function(column,y) poke(address+column,mid(-127,(middle-y)*127\reach,127)) end)
 end
 run_octave_keys()
 box(0,top,128,80,well)
 for column=0,sample_count-1 do
  rectfill(column*2,middle,column*2+1,middle-wave_sample(sound,column)*reach/127+.5,11)
 end
end
