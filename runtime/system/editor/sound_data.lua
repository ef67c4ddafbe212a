-- sounds and patterns as they lie in ram.

sound_count,pattern_count,note_count,sound_size=64,64,32,68
instrument_count,sample_count=8,64

-- offsets in a sound, after its notes.
filters_at,speed_at,loop_start_at,loop_end_at=64,65,66,67

function sound_address(sound)
 return 0x3200+sound*sound_size
end

-- notes ------------------------------------------------------------------

function unpack_note(bits)
 return {pitch=bits&63,wave=bits>>6&7,volume=bits>>9&7,effect=bits>>12&7,custom=bits<0}
end

function pack_note(note)
 return note.pitch|note.wave<<6|note.volume<<9|note.effect<<12|(note.custom and 0x8000 or 0)
end

function get_note(sound,index)
 return unpack_note(peek2(sound_address(sound)+index*2))
end

-- `changes` has the fields to change.
function change_note(sound,index,changes)
 local note=get_note(sound,index)
 for field,value in pairs(changes) do
  note[field]=value
 end
 poke2(sound_address(sound)+index*2,pack_note(note))
end

function erase_note(sound,index)
 poke2(sound_address(sound)+index*2,0)
end

local note_names=split"c,c#,d,d#,e,f,f#,g,g#,a,a#,b"

-- the name and the octave.
function pitch_name(pitch)
 return note_names[pitch%12+1],pitch\12
end

function note_colour(note)
 return note.custom and 6 or 8+note.wave
end

-- sounds -----------------------------------------------------------------

-- such a sound holds 64 samples in place of notes.
function is_drawn_wave(sound)
 return sound<instrument_count and peek(sound_address(sound)+loop_start_at)>=128
end

-- from -128 to 127.
function wave_sample(sound,index)
 return peek(sound_address(sound)+index)<<8>>8
end

function has_notes(sound)
 for index=0,note_count-1 do
  if (peek2(sound_address(sound)+index*2)>>9&7>0) return true
 end
 return false
end

function clear_sound(sound)
 memset(sound_address(sound),0,sound_size)
 poke(sound_address(sound)+speed_at,16)
end

-- patterns ---------------------------------------------------------------

local channel_off=0x40

function pattern_address(pattern)
 return 0x3100+pattern*4
end

-- the sound, and whether the channel is on.
function get_channel(pattern,channel)
 local byte=peek(pattern_address(pattern)+channel)
 return byte&63,byte&channel_off==0
end

function set_channel(pattern,channel,sound,on)
 local address=pattern_address(pattern)+channel
 poke(address,peek(address)&0x80|sound|(on and 0 or channel_off))
end

-- flags 0 to 2 are loop start, loop back and stop.
function get_pattern_flag(pattern,flag)
 return peek(pattern_address(pattern)+flag)>=0x80
end

function set_pattern_flag(pattern,flag,on)
 local address=pattern_address(pattern)+flag
 poke(address,peek(address)&0x7f|(on and 0x80 or 0))
end

function pattern_plays(pattern,sound)
 for channel=0,3 do
  local played,on=get_channel(pattern,channel)
  if (on and played==sound) return true
 end
 return false
end

function clear_pattern(pattern)
 poke(pattern_address(pattern),0x41,0x42,0x43,0x44)
end

-- whether a sound has no notes, and no pattern plays it.
function is_free(sound)
 if (is_drawn_wave(sound) or has_notes(sound)) return false
 for pattern=0,pattern_count-1 do
  if (pattern_plays(pattern,sound)) return false
 end
 return true
end

-- playing ----------------------------------------------------------------

function stop_sound()
 music(-1)
 sfx(-1)
end

-- for this frame alone, the sound is heard as one whose notes all have these
-- bits. the other arguments are the four bytes that follow the notes.
function stand_in(sound,bits,...)
 local notes=""
 for _=1,note_count do
  notes..=chr(bits&255,bits>>8&255)
 end
 host("stand_in",sound,notes..chr(...))
end

-- the note that a channel has reached in this sound, or nil.
function playing_note(sound)
 for channel=0,3 do
  if (stat(46+channel)==sound) return stat(50+channel)
 end
end

-- lets a note that has just been set be heard, unless more is playing.
function audition(sound,index)
 if (not stat(57) and stat(46)<0) sfx(sound,3,index,1)
end
