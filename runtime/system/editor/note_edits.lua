-- the cursor in a sound, the notes that it selects, and what can be done to them.
--  index, field                the note, and the part of it that typing changes
--  anchor_index, anchor_field  the other end of the selection, if there is one
--  is_typing                   whether it came here by entering a note

-- the fields are pitch, octave, wave, volume and effect.
local field_count,first_attribute=5,3
local attributes={[3]={"wave","custom"},[4]={"volume"},[5]={"effect"}}

function new_cursor()
 return {index=0,field=1}
end

-- with `extends`, the selection reaches from where the cursor was.
function move_cursor(cursor,index,field,extends)
 if not extends then
  cursor.anchor_index=nil
 elseif not cursor.anchor_index then
  cursor.anchor_index,cursor.anchor_field=cursor.index,cursor.field
 end
 cursor.index=extends and mid(0,index,note_count-1) or index%note_count
 cursor.field,cursor.is_typing=field,false
end

function select_notes(cursor,first,last)
 move_cursor(cursor,first,1)
 move_cursor(cursor,last,1,true)
end

function has_selection(cursor)
 return cursor.anchor_index!=nil
end

-- the first and last selected notes, or else the note at the cursor.
function selected_notes(cursor)
 local anchor=cursor.anchor_index or cursor.index
 return min(anchor,cursor.index),max(anchor,cursor.index)
end

-- a selection that takes in the pitch is of whole notes.
local function selected_fields(cursor)
 if (not has_selection(cursor)) return 1,field_count
 local first,last=min(cursor.field,cursor.anchor_field),max(cursor.field,cursor.anchor_field)
 if (first<first_attribute) return 1,field_count
 return first,last
end

function is_selected(cursor,index,field)
 if (not has_selection(cursor)) return false
 local first,last=selected_notes(cursor)
 local first_field,last_field=selected_fields(cursor)
 return index>=first and index<=last and (not field or field>=first_field and field<=last_field)
end

-- the parts of `note` that the selection covers.
local function selected_part(cursor,note)
 local first,last=selected_fields(cursor)
 if (first==1) return note
 local part={}
 for field=first,last do
  for name in all(attributes[field]) do
   part[name]=note[name]
  end
 end
 return part
end

-- changing ---------------------------------------------------------------

-- changes the selected notes, or all of them if none is. rests stay as they are.
function change_notes(sound,cursor,changes_for)
 if (is_drawn_wave(sound)) return
 local first,last=0,note_count-1
 if (has_selection(cursor)) first,last=selected_notes(cursor)
 for index=first,last do
  local note=get_note(sound,index)
  if (note.volume>0) change_note(sound,index,changes_for(note))
 end
end

-- refuses to go past either end of the range, which would flatten the tune.
function transpose(sound,cursor,semitones)
 local fits=true
 change_notes(sound,cursor,function(note)
  fits=fits and note.pitch+semitones==mid(0,note.pitch+semitones,63)
  return {}
 end)
 if (not fits) return say("a note would be too "..(semitones>0 and "high" or "low"))
 change_notes(sound,cursor,function(note) return {pitch=note.pitch+semitones} end)
 audition(sound,(selected_notes(cursor)))
end

function erase_notes(sound,cursor)
 local first,last=selected_notes(cursor)
 for index=first,last do
  change_note(sound,index,selected_part(cursor,unpack_note(0)))
 end
end

-- as many rests as there are selected notes. the last notes fall off the end.
local function insert_rests(sound,cursor)
 local first,last=selected_notes(cursor)
 local address,size=sound_address(sound)+first*2,(last-first+1)*2
 memcpy(address+size,address,(note_count-last-1)*2)
 memset(address,0,size)
end

-- the later notes close the gap.
local function remove_notes(sound,cursor)
 local first,last=selected_notes(cursor)
 local address,size=sound_address(sound),(last-first+1)*2
 memcpy(address+first*2,address+first*2+size,(note_count-last-1)*2)
 memset(address+note_count*2-size,0,size)
 move_cursor(cursor,first,cursor.field)
end

-- the clipboard ----------------------------------------------------------

-- other carts get a sound that starts with these notes.
function copy_notes(sound,cursor)
 local first,last=selected_notes(cursor)
 local notes={}
 for index=first,last do
  add(notes,selected_part(cursor,get_note(sound,index)))
 end
 copy_sound(sound,first,last)
 last_copy.notes=notes
 say(#notes==1 and "copied 1 note" or "copied "..#notes.." notes")
end

-- leaves the cursor after them, so that pasting again repeats them. returns
-- false if the clipboard has no notes.
function paste_notes(sound,cursor)
 local notes,first=own_copy().notes,selected_notes(cursor)
 if (not notes or is_drawn_wave(sound)) return false
 local count=min(#notes,note_count-first)
 for i=1,count do
  change_note(sound,first+i-1,notes[i])
 end
 move_cursor(cursor,first+count,cursor.field)
 if (count<#notes) say("only "..count.." of the "..#notes.." notes fit")
 return true
end

-- controls ---------------------------------------------------------------

-- the keys that the graph and the tracker share.
function run_note_keys(sound,cursor)
 if (typed"^a") select_notes(cursor,0,note_count-1)
 if (pressed(key.escape)) move_cursor(cursor,cursor.index,cursor.field)
 if (pressed(key.home)) move_cursor(cursor,0,cursor.field,shift)
 if (pressed(key.finish)) move_cursor(cursor,note_count-1,cursor.field,shift)
 local semitones=alt and key_axis(key.down,key.up) or 0
 if (semitones!=0) transpose(sound,cursor,semitones*(shift and 12 or 1))
 if (repeated(key.enter) and not alt or repeated(key.insert)) insert_rests(sound,cursor)

 if repeated(key.delete) then
  erase_notes(sound,cursor)
  if (not has_selection(cursor)) move_cursor(cursor,cursor.index+1,cursor.field)
 elseif repeated(key.backspace) and cursor.is_typing then
  cursor.index=(cursor.index-1)%note_count
  erase_note(sound,cursor.index)
 elseif repeated(key.backspace) then
  remove_notes(sound,cursor)
 end
end

-- six buttons for the selected notes.
function run_note_buttons(sound,cursor,x,y)
 local semitones=shift and 12 or 1
 pill(x,y,6*button_size,button_size,bar)
 if (button(x,y,icons.higher,"higher (alt+⬆️). shift: octave")) transpose(sound,cursor,semitones)
 if (button(x+9,y,icons.lower,"lower (alt+⬇️). shift: octave")) transpose(sound,cursor,-semitones)
 if (button(x+18,y,icons.insert,"insert rests here (enter)")) insert_rests(sound,cursor)
 if (button(x+27,y,icons.clear,"take these out (backspace)")) remove_notes(sound,cursor)
 if (button(x+36,y,icons.copy,"copy these notes (ctrl+c)")) copy_notes(sound,cursor)
 if button(x+45,y,icons.paste,"paste notes here (ctrl+v)") and not paste_notes(sound,cursor) then
  say("no notes have been copied")
 end
end
