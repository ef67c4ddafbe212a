local function try(f)
  local _, message = coresume(cocreate(f))
  printh(sub(message, #split(message, " ")[1] + #split(message, " ")[2] + 3))
end
local up, t = nil, {}
try(function() missing() end) --> attempt to call global 'missing' (a nil value)
try(function() return t.a.b end) --> attempt to index field 'a' (a nil value)
try(function() t:go() end) --> attempt to call method 'go' (a nil value)
try(function() return up + 1 end) --> attempt to perform arithmetic on upvalue 'up' (a nil value)
try(function() local own = {} return "a" .. own end) --> attempt to concatenate local 'own' (a table value)
try(function() return (t.a or t.b).c end) --> attempt to index a nil value
try(function() return 1 < "2" end) --> attempt to compare number with string
try(function() t[nil] = 1 end) --> table index is nil
try(function() for i = 1, {} do end end) --> 'for' limit must be a number
try(function() assert(false, "boom") end) --> boom
local loop = {}
setmetatable(loop, {__index = loop})
try(function() return loop.x end) --> loop in gettable
