-- music: patterns of up to four sounds, which play one after another.

music_editor={
 name="music",
 summary="music",
 keys={
  {
   title="music",
   {"space","play, stop"},
   {"- +","change pattern"},
   {"shift, drag","select patterns"},
   {"tab","all the sounds"},
   {"alt+1 to 4","mute a channel"},
   {"shift+alt+1","hear only that one"},
  },
  tracker_keys,
 },
}

local patterns_shown,rows_shown,row_height,rows_top=12,9,7,57
local pattern,other_end=0,0 -- of the selected patterns
local first_shown,first_row=0,0
local cursor_channel,cursor=0,new_cursor()
local last_played=-1
local shows_overview=false

local pattern_flags={
 {icon=icons.loop_start,about="a loop starts here",colour=11},
 {icon=icons.loop_back,about="then go back to the loop start",colour=12},
 {icon=icons.halt,about="then stop",colour=alarm},
}

function music_editor.place()
 return pattern
end

function music_editor.go_to(new_pattern)
 pattern,other_end=new_pattern,new_pattern
 first_shown=mid(pattern-patterns_shown+2,first_shown,pattern-1)
end

local function selected_patterns()
 return min(pattern,other_end),max(pattern,other_end)
end

-- the sound that the cursor is in, if its notes can be edited.
local function sound_at_cursor()
 local sound,on=get_channel(pattern,cursor_channel)
 if (on and not is_drawn_wave(sound) and not shows_overview) return sound
end

local function acts_on_notes()
 return has_selection(cursor) and sound_at_cursor()
end

local function drop_selected_notes()
 move_cursor(cursor,cursor.index,cursor.field)
end

function music_editor.copy()
 if (acts_on_notes()) return copy_notes(sound_at_cursor(),cursor)
 copy_patterns(selected_patterns())
end

function music_editor.cut()
 music_editor.copy()
 if (acts_on_notes()) return erase_notes(sound_at_cursor(),cursor)
 local first,last=selected_patterns()
 for each=first,last do
  clear_pattern(each)
 end
end

function music_editor.paste()
 if (not own_copy().notes) return paste_patterns((selected_patterns()))
 if (not sound_at_cursor()) return say("click where the notes should go first")
 paste_notes(sound_at_cursor(),cursor)
end

local function is_silent()
 for channel=0,3 do
  if (select(2,get_channel(pattern,channel))) return false
 end
 return true
end

local function run_header()
 local playing=stat(57)
 if button(0,10,playing and icons.stop or icons.play,"play from here, or stop (space)") or pressed(key.space) then
  stop_sound()
  if (not playing) music(pattern)
  if (not playing and is_silent()) say("switch a channel on first")
 end
 if (stat(54)>=0 and stat(54)!=last_played) music_editor.go_to(stat(54))
 last_played=stat(54)

 print("pattern",10,12,dim)
 local chosen=spinner(39,10,pattern,0,pattern_count-1,"music("..pattern..") starts here (- +)")
 chosen=(chosen+typed_axis("-_","=+"))%pattern_count
 if (chosen!=pattern) music_editor.go_to(chosen)
 if (acts_on_notes()) return run_note_buttons(sound_at_cursor(),cursor,73,10)
 for i,flag in ipairs(pattern_flags) do
  local on=get_pattern_flag(pattern,i-1)
  if (button(51+i*10,10,flag.icon,flag.about,on,nil,flag.colour)) set_pattern_flag(pattern,i-1,not on)
 end
 if button(94,10,icons.overview,"choose from all sounds (tab)",shows_overview) then
  shows_overview=not shows_overview
 end
 run_octave_spinner(106,10)
end

local function draw_pattern(each,x,y,selected)
 pill(x,y,9,13,selected and accent or well)
 print(padded(each,2),x+1,y+2,selected and well or dim)
 for channel=0,3 do
  if (select(2,get_channel(each,channel))) box(x+1+channel*2,y+9,1,2,selected and well or ink)
 end
 for i,flag in ipairs(pattern_flags) do
  if (get_pattern_flag(each,i-1)) box(x+i*3-3,y+14,3,1,flag.colour)
 end
end

local function run_pattern_strip(y)
 if (pointing_at(0,y,128,13)) first_shown-=mouse.wheel
 first_shown=mid(0,first_shown,pattern_count-patterns_shown)
 local first,last=selected_patterns()
 for place=0,patterns_shown-1 do
  local each,x=first_shown+place,4+place*10
  draw_pattern(each,x,y,each>=first and each<=last)
  if clicked(x,y,10,13,"pattern "..each..". drag: several") then
   if (not shift) pattern=each
   drop_selected_notes()
  end
  if (dragging(4,y,patterns_shown*10,13) and mouse.x>=x and mouse.x<x+10) other_end=each
 end
end

-- a channel that has never been used gets a free sound. the first eight are
-- left for instruments and effects.
local function sound_to_start_with(channel,sound)
 if (sound!=channel+1) return sound
 for free=instrument_count,sound_count-1 do
  if (is_free(free)) return free
 end
 return sound
end

local function run_channel_header(channel,x,y)
 local sound,on=get_channel(pattern,channel)
 if (shows_overview and channel==cursor_channel) box(x,y+9,tracker_width-1,1,accent)
 if (mouse.clicked and pointing_at(x,y,tracker_width,button_size) and shows_overview) cursor_channel=channel
 pill(x,y+1,6,7,on and 11 or well)
 local switched=clicked(x,y,6,9,"switch channel "..channel..(on and " off" or " on"))
 if on then
  sound=spinner(x+6,y,sound,0,sound_count-1,"the sfx that it plays")
  if button(x+23,y,icons.pencil,"open sfx "..sound..": speed, waves") then
   sound_editor.go_to(sound)
   open_editor(sound_editor)
  end
 else
  print("off",x+9,y+2,dim)
  if (not shows_overview) print(icons.zoom_in,x+12,y+46,dim)
  if switched or clicked(x+6,y,25,shows_overview and button_size or 83,"click to switch channel "..channel.." on") then
   switched,sound=true,sound_to_start_with(channel,sound)
   cursor_channel,cursor=channel,new_cursor()
   first_row=0
  end
 end
 set_channel(pattern,channel,sound,on!=(switched and true or false))
end

local function run_channel_notes(channel,x,y)
 local sound,on=get_channel(pattern,channel)
 if (on) run_mute_buttons(channel,x,y-10)
 if (not on or is_drawn_wave(sound)) return outline(x,y,tracker_width-1,rows_shown*row_height,well)
 local playing=stat(57) and stat(50+channel) or -1
 local first=playing>=0 and mid(0,playing-rows_shown\2,note_count-rows_shown) or first_row
 for row=0,rows_shown-1 do
  local own_cursor=channel==cursor_channel and cursor
  local field=run_tracker_row(sound,first+row,x,y+row*row_height,row_height,own_cursor,not is_heard(channel))
  if field then
   if (not own_cursor) cursor_channel,cursor=channel,{index=first+row,field=field}
   click_note(cursor,first+row,field)
  end
 end
end

-- the cursor passes over channels that are off.
local function run_keys()
 local step=sound_at_cursor() and run_tracker_keys(sound_at_cursor(),cursor) or 1
 if (step!=0) drop_selected_notes()
 for _=1,4*abs(step) do
  cursor_channel=(cursor_channel+step)%4
  if (select(2,get_channel(pattern,cursor_channel))) return
 end
end

-- a drag beyond the top or the bottom selects on.
local function drag_past_edges()
 local beyond=mouse.y<rows_top and -1 or mouse.y>=rows_top+rows_shown*row_height and 1
 if beyond and is_drag_selecting(cursor) and mouse.frames_down%4==0 then
  move_cursor(cursor,cursor.index+beyond,cursor.field,true)
 end
end

local followed_index=0

local function scroll()
 local height,margin=rows_shown*row_height,mouse.down and 0 or 1
 if cursor.index!=followed_index then
  followed_index=cursor.index
  first_row=mid(cursor.index-rows_shown+1+margin,first_row,cursor.index-margin)
 end
 if (pointing_at(0,rows_top,128,height)) first_row-=mouse.wheel*2
 first_row=mid(0,first_row,note_count-rows_shown)
 box(127,rows_top+first_row*height\note_count,1,rows_shown*height\note_count+1,muted)
end

-- a click gives the sound to the channel whose header is underlined.
local function run_overview()
 cursor_channel=(cursor_channel+arrows())%4
 local sound,on=get_channel(pattern,cursor_channel)
 local clicked_sound=run_sound_overview(on and sound or nil,48)
 if (clicked_sound) set_channel(pattern,cursor_channel,clicked_sound,true)
 if (pressed(key.escape)) shows_overview=false
end

function music_editor.run()
 if (pressed(key.tab) and not alt and not ctrl) shows_overview=not shows_overview
 run_mute_keys()
 run_header()
 run_pattern_strip(21)
 if shows_overview then
  run_overview()
 else
  run_keys()
  drag_past_edges()
  scroll()
 end
 for channel=0,3 do
  if (not shows_overview) run_channel_notes(channel,channel*tracker_width,rows_top)
  run_channel_header(channel,channel*tracker_width,37)
 end
 apply_mutes()
end
