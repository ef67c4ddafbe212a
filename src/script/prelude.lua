-- The parts of the API that call back into the cart, or wait. Free names here are natives, which no
-- cart can replace. The functions are returned in the order of `Helper` in natives.h.

-- `callbacks` looks the cart's functions up afresh, since carts swap them to change scene.
local function run_callbacks(callbacks)
  local _, _, _, _, _init = callbacks()
  if (_init) _init()
  local update30, update60, draw, _, _, _mainloop = callbacks()
  if _mainloop then
    _mainloop()
  elseif update30 or update60 or draw then
    start_loop(update60 and 60 or 30)
    while true do
      for _ = 1, begin_pass() do
        begin_update()
        local _update, _update60 = callbacks()
        if update60 then
          if _update60 then _update60() else warn_of_missing("_update60") end
        elseif _update60 then
          -- It came too late to set the rate, so it runs twice a frame.
          _update60()
          _update_buttons()
          _update60()
        elseif _update then
          _update()
        end
      end
      local _, _, _draw = callbacks()
      begin_draw()
      if (_draw) _draw()
      end_pass()
      local _, _, _, carts_flip = callbacks()
      if carts_flip == flip or type(carts_flip) == "function"
          or (getmetatable(carts_flip) or {}).__call then
        carts_flip()
      else
        warn_of_missing("flip")
        flip()
      end
    end
  end
  finish()
end

-- Gives a native a Lua frame to be called from.
local function apply(f, ...)
  return f(...)
end

local function after_frames(frames, f, ...)
  for _ = 1, frames do flip() end
  return f(...)
end

local function with_tostring(f, convert, value, ...)
  local text = convert(value)
  return f(type(text) == "table" and "[table]" or text, ...)
end

local function first_three(f, value)
  local a, b, c = f(value)
  return a, b, c
end

-- A chain of `..` with a __concat in it, from the right.
local function concat(...)
  local parts = pack(...)
  local joined = parts[parts.n]
  for i = parts.n - 1, 1, -1 do joined = parts[i] .. joined end
  return joined
end

-- a <= b for values that have only __lt.
local function not_less(less, a, b)
  return not less(b, a)
end

-- all() for a table whose metatable matters. The rule is that of next_element().
local function all_indexed(list)
  local i, last = 1, nil
  return function()
    if (list[i] == last) i += 1
    while (list[i] == nil and i <= #list) i += 1
    last = list[i]
    return last
  end
end

local function for_each(list, f)
  for value in all(list) do f(value) end
end

local function ask_and_wait(...)
  send_question(...)
  return take_answer()
end

return run_callbacks, apply, after_frames, with_tostring, first_three, concat, not_less,
  all_indexed, for_each, ask_and_wait
