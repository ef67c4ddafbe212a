-- pico-8's clipboard forms: hex digits between tags, such as [gfx]...[/gfx].

function hex(number,digits)
 return sub(tostr(number,1),7-digits,6)
end

-- the text that was last copied here. whoever copied it may add what the form
-- has no room for, such as the flags of sprites.
last_copy={}

function copy_form(tag,digits)
 last_copy={text="["..tag.."]"..digits.."[/"..tag.."]"}
 printh(last_copy.text,"@clip")
end

-- last_copy, unless something else has been copied since.
function own_copy()
 return stat(4)==last_copy.text and last_copy or {}
end

local function find(text,wanted,from)
 for i=from,#text do
  if (text[i]=="[" and sub(text,i,i+#wanted-1)==wanted) return i
 end
end

-- the values of the form's digits, or nil. text around it and white space in
-- it are passed over, since forms get pasted from forum posts.
local function digits_of_form(tag)
 local text=stat(4)
 local start=find(text,"["..tag.."]",1)
 local finish=start and find(text,"[/"..tag.."]",start)
 if (not finish) return
 local digits={}
 for i=start+#tag+2,finish-1 do
  if ord(text,i)>32 then
   local value=ord(text,i)|32
   if (not (value>=48 and value<=57 or value>=97 and value<=102)) return
   add(digits,value<97 and value-48 or value-87)
  end
 end
 return digits
end

-- returns what parse(take) returns, where take(n) is the number in the next n
-- digits; or nil if the clipboard has no such form, or one of another length.
function paste_form(tag,parse)
 local digits,taken=digits_of_form(tag),0
 local result=digits and parse(function(count)
  local number=0
  for _=1,count do
   taken+=1
   number=number*16+(digits[taken] or 0)
  end
  return number
 end)
 if (result and taken==#digits) return result
 say(digits and "the ["..tag.."] text is damaged" or "no ["..tag.."] text to paste")
end

function copy_pixels(block)
 local digits=hex(block.w,2)..hex(block.h,2)
 for y=0,block.h-1 do
  local row=""
  for x=0,block.w-1 do
   row..=hex(block_cell(block,x,y),1)
  end
  digits..=row
 end
 copy_form("gfx",digits)
end

function pasted_pixels()
 return paste_form("gfx",function(take)
  local w=take(2)
  local h=take(2)
  if (min(w,h)>0 and max(w,h)<=128) return new_block(w,h,function() return take(1) end)
 end)
end
