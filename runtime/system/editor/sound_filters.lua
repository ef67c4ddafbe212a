-- the panel for what holds for a whole sound: its filters, and whether it is a
-- drawn waveform.

-- the filter byte holds these as digits. its lowest bit chooses the view.
local filters={
 {name="noiz",about="smoother noise",detail="waveform 6 becomes white noise",unit=2,levels=split"off,on"},
 {name="buzz",about="a harsher tone",detail="makes each waveform buzz",unit=4,levels=split"off,on"},
 {name="detune",about="a second voice",detail="1: just off. 2: far off",unit=8,levels=split"off,1,2"},
 {name="reverb",about="an echo",detail="1: a short delay. 2: longer",unit=24,levels=split"off,1,2"},
 {name="dampen",about="a muffled tone",detail="1: a little. 2: a lot",unit=72,levels=split"off,1,2"},
}

function has_filters(sound)
 return peek(sound_address(sound)+filters_at)>1
end

local function run_filter(sound,filter,y)
 local address=sound_address(sound)+filters_at
 local level=peek(address)\filter.unit%#filter.levels
 hovering(0,y,92,button_size,filter.detail)
 print(filter.name,2,y+2,level>0 and accent or ink)
 print(filter.about,31,y+2,dim)
 pill(92,y,35,button_size,well)
 local x=92
 for i,label in ipairs(filter.levels) do
  local width=i==1 and 15 or 20\(#filter.levels-1)
  if (button(x,y,tostr(label),filter.detail,level==i-1,width)) poke(address,peek(address)+(i-1-level)*filter.unit)
  x+=width
 end
end

-- the same bytes hold either notes or samples, so each starts afresh.
local function convert(sound)
 local address,was_wave=sound_address(sound),is_drawn_wave(sound)
 local filter_byte=peek(address+filters_at)
 clear_sound(sound)
 poke(address+filters_at,filter_byte)
 if (was_wave) return
 poke(address+loop_start_at,0x80)
 for i=0,sample_count-1 do
  poke(address+i,-sin(i/sample_count)*100+.5)
 end
end

-- asks first if that loses anything, and then calls done().
function ask_to_convert(sound,done)
 local function change()
  stop_sound()
  convert(sound)
  done()
 end
 local is_wave=is_drawn_wave(sound)
 if (not is_wave and not has_notes(sound)) return change()
 ask(is_wave and "sfx "..sound.." will lose its waveform,\nand hold notes again."
  or "sfx "..sound.." will lose its notes,\nand hold a waveform instead.",{{"ok",change},{"cancel"}})
end

-- calls close() once the sound has become a waveform.
function run_filter_panel(sound,close)
 box(0,40,128,1,muted)
 for i,filter in ipairs(filters) do
  run_filter(sound,filter,32+i*12)
 end
 if sound>=instrument_count then
  print("sfx 0-7 can be drawn waveforms",4,110,dim)
 elseif not is_drawn_wave(sound) then
  pill(2,108,124,button_size,bar)
  if button(2,108,"turn into a drawn waveform","an instrument for other sounds",nil,124,ink) then
   ask_to_convert(sound,close)
  end
 end
end
