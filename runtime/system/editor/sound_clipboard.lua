-- the [sfx] clipboard form: counts of sounds and of patterns; each sound's
-- number and bytes; each pattern's four channels and its flags.

local function bytes_of(sound)
 return {peek(sound_address(sound),sound_size)}
end

-- calls visit(note) for each note that is played by an instrument, and keeps
-- what it changes.
local function each_instrument_note(bytes,visit)
 if (bytes[loop_start_at+1]>=128) return
 for i=1,note_count*2,2 do
  local note=unpack_note(bytes[i]|bytes[i+1]<<8)
  if note.custom and note.volume>0 then
   visit(note)
   bytes[i],bytes[i+1]=pack_note(note)&255,pack_note(note)>>8&255
  end
 end
end

-- copying ----------------------------------------------------------------

local function digits_of(sound,bytes)
 local digits=hex(sound,2)
 for byte in all(bytes) do
  digits..=hex(byte,2)
 end
 return digits
end

-- with `first` and `last`, the copy has only those notes, at its start.
function copy_sound(sound,first,last)
 local bytes=bytes_of(sound)
 if first then
  for i=1,note_count*2 do
   bytes[i]=i<=(last-first+1)*2 and bytes[first*2+i] or 0
  end
 end
 copy_form("sfx","0100"..digits_of(sound,bytes))
end

-- the sounds that they play, and those sounds' instruments, go with them.
function copy_patterns(first,last)
 local wanted,digits={},""
 for pattern=first,last do
  local flags=0
  for channel=0,3 do
   local sound,on=get_channel(pattern,channel)
   if on then
    wanted[sound]=true
    each_instrument_note(bytes_of(sound),function(note) wanted[note.wave]=true end)
   end
   digits..=hex(peek(pattern_address(pattern)+channel)&0x7f,2)
   if (get_pattern_flag(pattern,channel)) flags|=1<<channel
  end
  digits..=hex(flags,1)
 end
 local sound_total,sound_digits=0,""
 for sound=0,sound_count-1 do
  if wanted[sound] then
   sound_total+=1
   sound_digits..=digits_of(sound,bytes_of(sound))
  end
 end
 copy_form("sfx",hex(sound_total,2)..hex(last-first+1,2)..sound_digits..digits)
 say(first==last and "copied pattern "..first or "copied patterns "..first.."-"..last)
end

-- pasting ----------------------------------------------------------------

local function take_bytes(take,count)
 local bytes={}
 for i=1,count do
  bytes[i]=take(2)
 end
 return bytes
end

local function parse(take)
 local sounds,patterns={},{}
 local sound_total=take(2)
 local pattern_total=take(2)
 if (sound_total>sound_count or pattern_total>pattern_count) return
 for _=1,sound_total do
  local number=take(2)
  if (number>=sound_count) return
  add(sounds,take_bytes(take,sound_size)).number=number
 end
 for _=1,pattern_total do
  local channels=add(patterns,take_bytes(take,4))
  channels.flags=take(1)
 end
 return {sounds=sounds,patterns=patterns}
end

-- they land one after another, from `first` on.
function paste_sounds(first)
 local form=paste_form("sfx",parse)
 if (not form) return
 if (#form.patterns>0) return say("paste patterns in the music editor")
 if (first+#form.sounds>sound_count) return say("no room for "..#form.sounds.." sounds here")
 for i,bytes in ipairs(form.sounds) do
  poke(sound_address(first+i-1),unpack(bytes))
 end
end

local function holds(sound,bytes)
 for i,byte in ipairs(bytes_of(sound)) do
  if (byte!=bytes[i]) return false
 end
 return true
end

-- a sound below `limit` that is the same, else one that is free. the search
-- starts at the sound's old number.
local function find_home(bytes,limit,taken)
 for fits in all{holds,function(sound) return not taken[sound] and is_free(sound) end} do
  for i=0,limit-1 do
   local sound=(bytes.number+i)%limit
   if (fits(sound,bytes)) return sound
  end
 end
end

-- returns the new number of each sound, or nil if there is no room.
local function settle_sounds(sounds)
 local is_instrument,homes,taken={},{},{}
 for bytes in all(sounds) do
  each_instrument_note(bytes,function(note) is_instrument[note.wave]=true end)
 end
 for instruments in all{true,false} do
  for bytes in all(sounds) do
   if (is_instrument[bytes.number] or false)==instruments then
    each_instrument_note(bytes,function(note) note.wave=homes[note.wave] or note.wave end)
    local home=find_home(bytes,instruments and instrument_count or sound_count,taken)
    if (not home) return
    poke(sound_address(home),unpack(bytes))
    homes[bytes.number],taken[home]=home,true
   end
  end
 end
 return homes
end

-- no sound that the cart already has is overwritten.
function paste_patterns(first)
 local form=paste_form("sfx",parse)
 if (not form) return
 if (#form.patterns==0) return say("paste sounds in the sfx editor")
 if (first+#form.patterns>pattern_count) return say("no room for "..#form.patterns.." patterns here")
 local homes=settle_sounds(form.sounds)
 if not homes then
  revert()
  return say("too few free sounds for these patterns")
 end
 for i,channels in ipairs(form.patterns) do
  for channel=0,3 do
   local sound,on=channels[channel+1]&63,channels[channel+1]&64==0
   set_channel(first+i-1,channel,on and homes[sound] or sound,on)
   set_pattern_flag(first+i-1,channel,channels.flags>>channel&1==1)
  end
 end
end
