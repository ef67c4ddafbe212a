-- the mouse and the keyboard, read once a frame.

poke(0x5f2d,1)

-- scancodes, which go by where a key lies.
key={
 one=30,zero=39,enter=40,escape=41,backspace=42,tab=43,space=44,f1=58,
 insert=73,home=74,page_up=75,delete=76,finish=77,page_down=78,
 right=79,left=80,down=81,up=82,
}

-- mouse.clicked is the button that has just gone down, and mouse.down the one
-- that is held. start_x and start_y are where that began. clicks counts them,
-- and is_double says that this one came soon after the last, in the same place.
left_button,right_button,middle_button=1,2,4
mouse={x=0,y=0,frames_down=0,clicks=0,frames_since_click=0}

-- frames_held and characters are what the editors see, which may be nothing.
local frames_down,frames_held,characters={},{},{}
-- this frame's characters in order, without those that ctrl or alt made.
typed_text=""

local double_click_frames=20

local function read_mouse()
 local x,y,buttons=stat(32),stat(33),stat(34)
 mouse.dx,mouse.dy,mouse.x,mouse.y=x-mouse.x,y-mouse.y,x,y
 mouse.wheel=stat(36)
 mouse.clicked=nil
 mouse.frames_since_click=min(mouse.frames_since_click+1,double_click_frames)
 if buttons==0 then
  mouse.down=nil
 elseif mouse.down then
  mouse.frames_down+=1
 else
  mouse.down=buttons&-buttons
  mouse.clicked,mouse.frames_down=mouse.down,1
  mouse.is_double=mouse.frames_since_click<double_click_frames and x==mouse.start_x and y==mouse.start_y
  mouse.start_x,mouse.start_y,mouse.frames_since_click=x,y,0
  mouse.clicks+=1
 end
end

local function read_keyboard()
 for code=4,key.up do
  frames_down[code]=stat(28,code) and min((frames_down[code] or 0)+1,30000) or nil
 end
 -- command counts as ctrl. windows sends ctrl along with alt gr.
 ctrl=(stat(28,224) or stat(28,228) or stat(28,227) or stat(28,231)) and not stat(28,230)
 shift=stat(28,225) or stat(28,229)
 alt=stat(28,226)

 -- ctrl and shift turn a letter into another glyph, and ctrl+1 types a 1.
 frames_held,characters,typed_text=frames_down,{},""
 while stat(30) do
  local code=ord(stat(31))
  mouse.frames_since_click=double_click_frames
  if code>=192 and code<218 then
   characters["^"..chr(code-95)]=true
  elseif not ctrl and not alt then
   local character=chr(code>=128 and code<154 and code-31 or code)
   characters[character]=true
   typed_text..=character
  end
 end
end

function read_input()
 read_mouse()
 read_keyboard()
end

-- hides this frame's keys from whatever runs later.
function take_keys()
 frames_held,characters={},{}
end

-- calls run(), which sees no input unless it is enabled.
function with_input(enabled,run)
 if (enabled) return run()
 local real_mouse,real_frames,real_characters=mouse,frames_held,characters
 mouse,frames_held,characters={x=-1,y=-1,wheel=0},{},{}
 run()
 mouse,frames_held,characters=real_mouse,real_frames,real_characters
end

-- a character such as "f", or "^z" for ctrl+z.
function typed(character)
 return characters[character]
end

function held(code)
 return frames_held[code]!=nil
end

function pressed(code)
 return frames_held[code]==1
end

local function repeats_at(frames)
 return frames==1 or frames>20 and frames%3==0
end

function repeated(code)
 return repeats_at(frames_held[code] or 0)
end

-- -1, 0 or 1.
function key_axis(less,more)
 return tonum(repeated(more))-tonum(repeated(less))
end

-- with alt they do other things, such as change the editor.
function arrows()
 if (alt) return 0,0
 return key_axis(key.left,key.right),key_axis(key.up,key.down)
end

local function typed_any(choices)
 for character in all(choices) do
  if (typed(character)) return true
 end
 return false
end

-- each of `less` and `more` is a string of characters that mean the same.
function typed_axis(less,more)
 return tonum(typed_any(more))-tonum(typed_any(less))
end

-- 0 to 9, or nil.
function pressed_digit()
 for code=key.one,key.zero do
  if (pressed(code) and not (ctrl or alt or shift)) return (code-key.one+1)%10
 end
end

function is_inside(px,py,x,y,w,h)
 return px>=x and px<x+w and py>=y and py<y+h
end

-- keys that change anything wait until a drag is over.
function mid_drag()
 return mouse.down and not mouse.clicked
end

-- whether a button is held that went down in this box.
function dragging(x,y,w,h)
 return mouse.down and is_inside(mouse.start_x,mouse.start_y,x,y,w,h)
end

-- for when the screen changes under a held button: what is there now must not
-- take it for a drag.
function forget_drag()
 mouse.start_x=-1
end

-- while a button is held, the pointer belongs to where it went down.
function pointing_at(x,y,w,h)
 if (mouse.down) return dragging(x,y,w,h)
 return is_inside(mouse.x,mouse.y,x,y,w,h)
end

function click_repeats()
 return mouse.down and repeats_at(mouse.frames_down)
end
