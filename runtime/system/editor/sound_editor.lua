-- sound effects, which are also what music is made of.

sound_editor={
 name="sfx",
 summary="sound effects",
 keys={
  {
   title="sound",
   {"space","play, stop"},
   {"shift+space","play these 8 on"},
   {"a","leave the loop"},
   {"- +","change sound"},
   {"< >","change speed"},
   {"tab","graph or tracker"},
   {"shift+tab","all the sounds"},
   {"f","filters"},
   {"",""},
   {"in the graph:",""},
   {"ctrl+drag","keep to a scale"},
   {"shift+drag","only wave, effect"},
   {"right btn","pick up the wave"},
  },
  tracker_keys,
 },
}

local sound,cursor=0,new_cursor()

-- nil until the user chooses; each sound then opens in the view it was made in.
local wants_tracker
-- "filters" or "overview" while one of those covers the notes.
local panel

local function in_tracker()
 if (wants_tracker==nil) return peek(sound_address(sound)+filters_at)&1==1
 return wants_tracker
end

local function toggle_panel(name)
 panel=panel!=name and name or nil
end

local function close_panel()
 panel=nil
 forget_drag()
end

local function shows_notes()
 return not panel and not is_drawn_wave(sound)
end

local function acts_on_notes()
 return shows_notes() and has_selection(cursor)
end

function sound_editor.place()
 return sound,panel
end

function sound_editor.go_to(new_sound,new_panel)
 if (new_sound!=sound) move_cursor(cursor,cursor.index,cursor.field)
 sound,panel=new_sound,new_panel
end

function sound_editor.copy()
 if (acts_on_notes()) return copy_notes(sound,cursor)
 copy_sound(sound)
 say("copied sfx "..sound)
end

function sound_editor.cut()
 sound_editor.copy()
 if (acts_on_notes()) return erase_notes(sound,cursor)
 clear_sound(sound)
end

function sound_editor.paste()
 if (not (shows_notes() and paste_notes(sound,cursor))) paste_sounds(sound)
end

-- playing ----------------------------------------------------------------

-- a drawn waveform is heard through a stand-in for this sound, which holds a note.
local preview_sound,previewed=sound_count-1

local function play(first_note)
 stop_sound()
 previewed=is_drawn_wave(sound) and sound
 sfx(previewed and preview_sound or sound,0,first_note)
end

local function keep_preview()
 if (not previewed) return
 if previewed!=sound or stat(46)!=preview_sound then
  previewed=nil
  return sfx(-1,0)
 end
 stand_in(preview_sound,pack_note{pitch=piano_octave*12,wave=sound,volume=5,effect=0,custom=true},0,8,0,0)
end

-- the controls -----------------------------------------------------------

local function run_byte_spinner(x,offset,least,most,about,change)
 local address=sound_address(sound)+offset
 if (change and change!=0) poke(address,mid(least,peek(address)+change,most))
 poke(address,spinner(x,10,peek(address),least,most,about))
end

local function run_header()
 local playing=stat(46)>=0
 local toggles=button(0,10,playing and icons.stop or icons.play,"play or stop (space)") or pressed(key.space)
 if toggles and shift then
  play(cursor.index\8*8)
 elseif toggles and playing then
  stop_sound()
 elseif toggles then
  play(0)
 end
 if (typed"a") sfx(-2,0)

 print("sfx",10,12,dim)
 local chosen=spinner(22,10,sound,0,sound_count-1,"sfx("..sound..") plays this (- +)")
 sound_editor.go_to((chosen+typed_axis("-_","=+"))%sound_count,panel)
 if (is_drawn_wave(sound)) return print("a drawn waveform",42,12,ink)
 print("spd",41,12,dim)
 run_byte_spinner(53,speed_at,1,255,"speed: more is slower (< >)",typed_axis("<",">"))
 local start,finish=peek(sound_address(sound)+loop_start_at,2)
 print(start>0 and finish==0 and " len" or "loop",76,12,dim)
 run_byte_spinner(92,loop_start_at,0,note_count,"loop start; alone, the length")
 run_byte_spinner(110,loop_end_at,0,note_count,"loop end")
end

-- the choice also applies to the selected notes, or with shift to all of them.
local function choose(changes)
 for field,value in pairs(changes) do
  pen_note[field]=value
 end
 if (shift or acts_on_notes()) change_notes(sound,cursor,function() return changes end)
end

local function run_pen_volume(x,y)
 for volume=1,7 do
  local left=x+volume*2-2
  box(left,y+8-volume,1,volume,volume<=pen_note.volume and 12 or muted)
  if (clicked(left,y,2,button_size,"volume "..volume..". shift: all")) choose{volume=volume}
 end
end

local function run_pen()
 for i=0,7 do
  local face,name=icons["wave"..i],wave_names[i+1]
  if (pen_note.custom) face,name=tostr(i),"sfx "..i
  if button(i*9,20,face,i..": "..name..". shift: all",pen_note.wave==i,nil,8+i) then
   choose{wave=i,custom=pen_note.custom}
  end
  if button(i*9,30,icons["effect"..i],i..": "..effect_names[i+1]..". shift: all",pen_note.effect==i) then
   choose{effect=i}
  end
 end
 if button(73,20,icons.instrument,"use sfx 0-7 as instruments",pen_note.custom) then
  pen_note.custom=not pen_note.custom
 end
 run_pen_volume(85,20)
end

local function run_wave_controls()
 local address=sound_address(sound)+speed_at
 pill(1,20,69,button_size,bar)
 if (button(1,20,"turn into notes","make it a plain sound again",nil,69,ink)) ask_to_convert(sound,close_panel)
 pill(1,30,23,button_size,bar)
 if (button(1,30,"bass","plays an octave lower",peek(address)&1==1,23,ink)) poke(address,peek(address)^^1)
end

local function run_filter_button(x,y)
 local colour=has_filters(sound) and accent or ink
 pill(x,y,31,button_size,bar)
 if (button(x,y,"filters","echo, buzz, drawn waves.. (f)",panel=="filters",31,colour)) toggle_panel"filters"
end

local function run_view_buttons()
 local tracker=in_tracker()
 if (typed"f") toggle_panel"filters"
 if (panel and pressed(key.escape)) panel=nil
 if pressed(key.tab) and not alt and not ctrl then
  if shift then
   toggle_panel"overview"
  elseif panel then
   panel=nil
  else
   wants_tracker=not tracker
  end
 end
 if (button(119,20,icons.overview,"all the sounds (shift+tab)",panel=="overview")) toggle_panel"overview"
 if (is_drawn_wave(sound)) return
 if (button(101,20,icons.graph,"pitch graph (tab)",not panel and not tracker)) wants_tracker,panel=false,nil
 if (button(110,20,icons.tracker,"tracker (tab)",not panel and tracker)) wants_tracker,panel=true,nil
end

-- the views --------------------------------------------------------------

local function run_tracker()
 local columns=run_tracker_keys(sound,cursor)
 if (columns!=0) move_cursor(cursor,cursor.index+8*columns,cursor.field,shift)
 for index=0,note_count-1 do
  local field=run_tracker_row(sound,index,index\8*tracker_width,40+index%8*10,10,cursor)
  if (field) click_note(cursor,index,field)
 end
end

local function run_overview()
 local clicked_sound=run_sound_overview(sound,40)
 sound_editor.go_to(clicked_sound or run_overview_keys(sound),panel)
 if (clicked_sound and not mouse.is_double) play(0)
 if (pressed(key.delete) or pressed(key.backspace)) clear_sound(sound)
 if (clicked_sound and mouse.is_double or pressed(key.enter)) close_panel()
end

function sound_editor.run()
 run_header()
 if is_drawn_wave(sound) then
  run_wave_controls()
 else
  run_pen()
 end
 run_view_buttons()
 if acts_on_notes() then
  run_note_buttons(sound,cursor,73,30)
 else
  run_filter_button(73,30)
  run_octave_spinner(106,30)
 end

 if panel=="filters" then
  run_filter_panel(sound,close_panel)
 elseif panel=="overview" then
  run_overview()
 elseif is_drawn_wave(sound) then
  run_wave_graph(sound)
 elseif in_tracker() then
  run_tracker()
 else
  run_pitch_graph(sound,cursor)
 end
 keep_preview()
end
