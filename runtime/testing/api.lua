-- the test api; see docs/testing.md. it is a promise:
-- none may be removed or change its meaning.
--
-- free names here are the console's own functions, which no cart can
-- replace. ask() puts a question to test_run.cpp.

local run_file,file_globals=...
local test_api={}

-- the test to run, by its place in the file. nil just lists them.
local wanted=ask("wanted")
local tests_seen,test_body,preparations=0,nil,{}
local at_top_level,cart_allowed=true,true
local expecting_error=false

-- unlike an error, this cannot be caught
local function fail(message)
 fail_cart(message)
 ask("fail",message)
end

-- values as text

local escapes={["\n"]="\\n",["\t"]="\\t",["\""]="\\\"",["\\"]="\\\\"}

local function quote(text)
 local quoted=""
 for character in all(sub(text,1,200)) do
  quoted..=escapes[character] or character
 end
 return "\""..quoted..(text[201] and "\"..." or "\"")
end

local function show_key(key)
 return type(key)=="string" and key or "["..tostr(key).."]"
end

local function show(value,depth)
 if (value==nil) return "nil"
 if (type(value)=="string") return quote(value)
 if (tostr(value)!="[table]") return tostr(value)
 if (depth==2) return "{...}"
 local text,shown="",0
 for key,item in next,value do
  shown+=1
  if (shown>1) text..=","
  if (shown>12) return "{"..text.."...}"
  if (key!=shown) text..=show_key(key).."="
  text..=show(item,(depth or 0)+1)
 end
 return "{"..text.."}"
end

local function require(caller,kind,value)
 if type(value)!=kind then
  fail(caller.." takes a "..kind..", not "..show(value))
 end
 return value
end

-- the cart's variables

-- asking for a top-level local is slow, and most names are not one.
-- which are in scope can change only as the cart runs.
local not_local={}

local function read_cart(_,name)
 if not not_local[name] then
  local is_local,value=get_top_local(name)
  if (is_local) return value
  not_local[name]=true
 end
 return cart_globals()[name]
end

local function write_cart(_,name,value)
 if not_local[name] or not set_top_local(name,value) then
  cart_globals()[name]=value
 end
end

setmetatable(file_globals,{
 __index=setmetatable(test_api,{__index=read_cart}),
 __newindex=function(_,name,value)
  -- a file or its libraries may define one of these names for themselves
  if (at_top_level) rawset(test_api,name,nil)
  write_cart(_,name,value)
 end
})

-- setting up

local function require_top_level(caller)
 if (not at_top_level) fail(caller.." belongs at the top level of the file")
end

local function choose_cart(_,path,options)
 if (not cart_allowed) fail("cart must come once, before any test")
 cart_allowed=false
 options=require("cart","table",options or {})
 for name in next,options do
  if (name!="seed" and name!="param") fail("cart has no option "..show(name))
 end
 ask("cart",require("cart","string",path),
  options.seed and require("seed","number",options.seed),
  tostr(options.param or ""))
end

test_api.cart=setmetatable({},{
 __call=choose_cart,__index=read_cart,__newindex=write_cart
})

function test_api.test(name,body)
 if not at_top_level or type(body)!="function" then
  require_top_level("test")
  require("test","function",body)
 end
 cart_allowed=false
 tests_seen+=1
 if (tests_seen==wanted) test_body=body
 if (not wanted) ask("name",tostr(name))
end

function test_api.before_each(body)
 require_top_level("before_each")
 add(preparations,require("before_each","function",body))
end

function test_api.set_budget(seconds)
 ask("budget",require("set_budget","number",seconds))
end

-- playing

local function run_cart(question,argument)
 local cart_error=ask(question,argument,expecting_error)
 not_local={}
 assert(not cart_error,cart_error)
end

local function frames(amount)
 amount=require("frames","number",amount or 1)
 if (amount<0) fail("frames takes a number from 0 up, not "..amount)
 run_cart("frames",amount)
end
test_api.frames=frames

function test_api.frames_until(condition,limit)
 require("frames_until","function",condition)
 limit=require("frames_until","number",limit or 1800)
 for elapsed=0,limit do
  if (condition()) return elapsed
  if (elapsed<limit) frames()
 end
 fail("the condition was still false after "..limit.." frames")
end

local button_names={[0]="left","right","up","down","o","x","pause"}

local function set_buttons(caller,down,...)
 local buttons=pack(...)
 for i=1,max(buttons.n,1) do
  local name=button_names[buttons[i]] or buttons[i]
  if (type(name)!="string") fail(caller.." takes buttons, not "..show(name))
  ask("button",name,down)
 end
end

function test_api.hold(...)
 set_buttons("hold",true,...)
end

function test_api.release(...)
 if (select("#",...)>0) return set_buttons("release",false,...)
 ask("release_all")
end

local function tap(...)
 set_buttons("tap",true,...)
 frames()
 set_buttons("tap",false,...)
 frames()
end
test_api.tap=tap

local function move_mouse(caller,x,y)
 ask("mouse",require(caller,"number",x),require(caller,"number",y))
end

function test_api.move_mouse(x,y)
 move_mouse("move_mouse",x,y)
end

function test_api.click(x,y,button)
 move_mouse("click",x,y)
 tap("click:"..tostr(button or "left"))
end

function test_api.scroll_wheel(amount)
 ask("wheel",require("scroll_wheel","number",amount))
end

function test_api.type_text(text)
 ask("type",require("type_text","string",text))
end

function test_api.play_input(path)
 run_cart("script",require("play_input","string",path))
end

-- expecting

local function mismatch(found,expected)
 local found_text,expected_text=show(found),show(expected)
 if type(found)=="number" and found_text==expected_text then
  found_text,expected_text=tostr(found,1),tostr(expected,1)
 end
 return "expected "..expected_text..", found "..found_text
end

-- the first difference and the path to it, or nothing. `compared` holds
-- the pairs of tables met so far, since tables can contain themselves.
local function difference(found,expected,compared,ignore_extras)
 if (found==expected) return
 if type(found)!="table" or type(expected)!="table" then
  return mismatch(found,expected),""
 end
 compared[found]=compared[found] or {}
 if (compared[found][expected]) return
 compared[found][expected]=true

 for _,keys in inext,{expected,not ignore_extras and found or nil} do
  for key in next,keys do
   local message,path=difference(found[key],expected[key],compared)
   if message then
    return message,(type(key)=="string" and "." or "")..show_key(key)..path
   end
  end
 end
end

local function compare(found,expected,note,ignore_extras)
 local message,path=difference(found,expected,{},ignore_extras)
 if (not message) return
 if (path!="") message="at "..path..": "..message
 fail(note and tostr(note)..": "..message or message)
end

function test_api.expect(found,...)
 if select("#",...)>0 then
  local expected,note=...
  compare(found,expected,note)
 elseif not found then
  fail("expected a true value, found "..show(found))
 end
end

function test_api.expect_fields(found,fields)
 compare(found,require("expect_fields","table",fields),nil,true)
end

function test_api.expect_near(found,expected,tolerance)
 require("expect_near","number",expected)
 tolerance=require("expect_near","number",tolerance or 0.001)
 -- a gap too wide for a number wraps below zero
 local gap=type(found)=="number" and max(found,expected)-min(found,expected)
 if not gap or gap<0 or gap>tolerance then
  fail("expected "..expected.." to within "..tolerance..", found "..show(found))
 end
end

function test_api.expect_error(body,text)
 local thread=cocreate(require("expect_error","function",body))
 local was_expecting,survived,message=expecting_error
 expecting_error=true
 repeat
  survived,message=coresume(thread)
 until costatus(thread)=="dead"
 expecting_error=was_expecting
 if (survived) fail("expected an error, found none")
 ask("error",message,require("expect_error","string",text or ""))
end

function test_api.expect_screen(name)
 ask("screen",require("expect_screen","string",name))
end

function test_api.expect_music(pattern)
 local function name(n) return n<0 and "no music" or "pattern "..n end
 if stat(54)!=require("expect_music","number",pattern) then
  fail("expected "..name(pattern)..", found "..name(stat(54)))
 end
end

local function list_sounds(sounds)
 local text=""
 for sound in all(sounds) do text..=(text=="" and "sfx " or ", ")..sound end
 return text=="" and "no sfx" or text
end

function test_api.expect_sfx(sound)
 local heard={ask("sounds")}
 if count(heard,require("expect_sfx","number",sound))==0 then
  fail("expected sfx "..sound..", found "..list_sounds(heard))
 end
end

function test_api.expect_no_sfx(sound)
 local heard={ask("sounds")}
 if sound and count(heard,require("expect_no_sfx","number",sound))>0
 or not sound and #heard>0 then
  fail("expected no sfx"..(sound and " "..sound or "")..", found "..list_sounds(heard))
 end
end

function test_api.expect_printed(text)
 local found,latest=ask("printed",require("expect_printed","string",text))
 if not found then
  fail("expected printh to write "..quote(text)..", found "..quote(latest))
 end
end

function test_api.expect_cpu(limit)
 local peak=ask("cpu")
 if (not peak) fail("expect_cpu needs frames to have run")
 if peak>require("expect_cpu","number",limit) then
  fail("expected at most "..limit.." of a frame's CPU, found "..peak)
 end
end

run_file()
at_top_level=false
if wanted then
 if (not test_body) fail("the file declared fewer tests this time than when they were listed")
 for prepare in all(preparations) do prepare() end
 test_body()
end
