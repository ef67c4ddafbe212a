-- notes as columns of text, for the sound and music editors.

-- what a new note gets.
pen_note={wave=0,volume=5,effect=0,custom=false}
piano_octave=2

wave_names=split"triangle,tilted saw,saw,square,pulse,organ,noise,phaser"
effect_names=split"no effect,slide,vibrato,drop,fade in,fade out,fast arpeggio,slow arpeggio"
tracker_width=32

tracker_keys={
 title="notes",
 {"z s x d c","piano, in tracker"},
 {"q 2 w 3 e","an octave higher"},
 {"[ ]","change octave"},
 {"delete","a rest"},
 {"enter","insert a rest"},
 {"backspace","take a note out"},
 {"shift, drag","select notes"},
 {"ctrl+a","select them all"},
 {"alt+⬆️⬇️","transpose"},
 {"shift+piano","transpose from q"},
 {"ctrl+⬆️⬇️","skip 4 notes"},
 {"ctrl+⬅️➡️","change column"},
 {"home end","first, last note"},
}

local fields={
 {name="pitch",x=1,w=9,about="play z s x d c v.."},
 {name="octave",x=10,w=5,about="octave, type 0-5"},
 {name="wave",x=15,w=5,about="waveform, type 0-7"},
 {name="volume",x=20,w=5,about="volume, type 0-7"},
 {name="effect",x=25,w=5,about="effect, type 0-7"},
}

-- the scancodes of two rows of piano keys, which start from z and from q.
local piano_rows={
 split"29,22,27,7,6,25,10,5,11,17,13,16,54,15,55,51,56",
 split"20,31,26,32,8,21,34,23,35,28,36,24,12,38,18,39,19",
}

-- the semitones from z to the key that has just been pressed, and from the start
-- of its own row.
local function piano_key()
 if (ctrl or alt) return
 for row,codes in ipairs(piano_rows) do
  for place,code in ipairs(codes) do
   if (pressed(code)) return (row-1)*12+place-1,place-1
  end
 end
end

-- with shift, the piano transposes: z by an octave down, and i by one up. the
-- keys beyond m are left for < and >.
local function transpose_by_piano(sound,cursor)
 local semitones,place=piano_key()
 if semitones and (place<12 or semitones==24) then
  if (not has_selection(cursor)) select_notes(cursor,cursor.index,cursor.index)
  transpose(sound,cursor,semitones-12)
 end
end

-- a note that is already there keeps its volume.
function write_note(sound,index,pitch)
 local volume=get_note(sound,index).volume
 change_note(sound,index,pen_note)
 change_note(sound,index,{pitch=pitch,volume=volume>0 and volume or nil})
end

-- returns whether anything was typed.
local function type_into(sound,index,field)
 local digit=pressed_digit()
 if field=="pitch" then
  local semitones=piano_key()
  if (not semitones) return false
  write_note(sound,index,min(piano_octave*12+semitones,63))
 elseif not digit or digit>7 then
  return false
 elseif field=="octave" then
  change_note(sound,index,{pitch=min(digit*12+get_note(sound,index).pitch%12,63)})
 else
  change_note(sound,index,{[field]=digit})
 end
 audition(sound,index)
 return true
end

function run_octave_keys()
 piano_octave=mid(0,piano_octave+typed_axis("[","]"),4)
end

function run_octave_spinner(x,y)
 local about="the keyboard's octave ([ ])"
 hovering(x,y,button_size,button_size,about)
 print(icons.piano,x+1,y+1,dim)
 piano_octave=spinner(x+9,y,piano_octave,0,4,about)
end

-- returns -1 or 1 when the cursor should go to another column, else 0.
function run_tracker_keys(sound,cursor)
 if (mid_drag()) return 0
 run_note_keys(sound,cursor)
 run_octave_keys()
 if shift then
  transpose_by_piano(sound,cursor)
 elseif type_into(sound,cursor.index,fields[cursor.field].name) then
  move_cursor(cursor,cursor.index+1,cursor.field)
  cursor.is_typing=cursor.field==1
 end

 local dx,dy=arrows()
 dy=dy*(ctrl and 4 or 1)+4*key_axis(key.page_up,key.page_down)
 if (dy!=0) move_cursor(cursor,cursor.index+dy,cursor.field,shift)
 if (ctrl or dx==0) return dx
 local field=cursor.field-1+dx
 if (shift) field=mid(0,field,#fields-1)
 move_cursor(cursor,cursor.index,field%#fields+1,shift)
 return field\#fields
end

-- a double click selects the whole note. dragging on selects more.
function click_note(cursor,index,field)
 move_cursor(cursor,index,field,shift)
 if (mouse.is_double) select_notes(cursor,index,index)
 cursor.click=mouse.clicks
end

function is_drag_selecting(cursor)
 return mid_drag() and cursor.click==mouse.clicks
end

-- one note. `cursor` is nil if it is in another sound. returns the field
-- that was clicked.
function run_tracker_row(sound,index,x,y,height,cursor,is_muted)
 local note=get_note(sound,index)
 local name,octave=pitch_name(note.pitch)
 local texts={name,octave,note.wave,note.volume,note.effect}
 local colours={ink,dim,note_colour(note),12,note.effect>0 and 14 or muted}
 local shade=index==playing_note(sound) and bar or well
 box(x,y,tracker_width-1,height,shade)
 if (index%4==0) line(x,y,x+tracker_width-2,y,paper)

 local clicked_field
 local is_extending=cursor and is_drag_selecting(cursor) and (mouse.dx!=0 or mouse.dy!=0)
 for i,field in ipairs(fields) do
  local text,colour,left,top=texts[i],is_muted and muted or colours[i],x+field.x-1,y+height\2-2
  if (note.volume==0) text,colour=".",faint
  if cursor and is_selected(cursor,index,i) then
   box(left,y,field.w+i\#fields*2,height,12)
   colour=well
  end
  local has_cursor=cursor and cursor.index==index and cursor.field==i
  if has_cursor then
   box(left,top-1,field.w,7,accent)
   colour=well
  end
  print(text,left+1,top,colour)
  if (clicked(left,y,field.w,height,"note "..index..": "..field.about)) clicked_field=i
  if is_extending and not has_cursor and is_inside(mouse.x,mouse.y,left,y,field.w,height) then
   move_cursor(cursor,index,i,true)
  end
 end
 return clicked_field
end
