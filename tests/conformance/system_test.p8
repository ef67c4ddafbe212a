pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- input, stat and the host, with nobody at the controls
#include tap.lua

local start = t()

case("time, t: count thirtieths exactly, from one", function()
  is(start, 1 / 30)
  flip()
  is(time(), t())
  local frames = flr(t() * 30 + 0.5)
  for n = 1, 4 do
    flip()
    is(t(), (frames + n) / 30)
  end
end)

case("flip: leaves the screen as it is", function()
  pset(1, 0, 7)
  flip()
  shows(".7")
end)

case("btn, btnp, 0x5f4c: nothing is pressed", function()
  are("0,0", btn(), btnp())
  for player in all({ 0, 1, 7 }) do
    are("false,false", btn(⬅️, player), btnp(❎, player))
  end
  are("false,false", btn(nil), btn("4"))
  are("0,0,0,0,0,0,0,0", peek(0x5f4c, 8))
end)

unverified("btn, 0x5f4c: reads a byte for each player", function()
  flip()
  poke(0x5f4c, 0b100001, 0b10)
  are("true,false,true,true", btn(0), btn(1), btn(5), btn(1, 1))
  is(btn(), 0x221)
  are("false,false", btn(8), btn(0, 8))
  poke(0x5f4c, 0, 0)
end)

case("stat, 0x5f2d: the mouse and keyboard are idle", function()
  poke(0x5f2d, 1)
  are("false,false,''", stat(28, 4), stat(30), stat(31))
  are("0,0", stat(34), stat(36))
  are("'number','number'", type(stat(32)), type(stat(33)))
end)

case("stat: describes how the cart was started", function()
  is(stat(4), "")
  is(stat(6), "")
  is(stat(7), 30)
  is(stat(100), nil)
  is(stat(102), 0)
  are("false,false,false", stat(110), stat(120), stat(121))
  is(sub(stat(124), 1, 1), "/")
end)

unverified("stat: lesser codes", function()
  are("0,43,30,1", stat(3), stat(5), stat(8), stat(11))
  is(stat(101), nil)
  is(stat(77), 0)
end)

case("stat: tells the date, utc and local", function()
  for year in all({ 80, 90 }) do
    between(stat(year), 1970, 9999)
    between(stat(year + 1), 1, 12)
    between(stat(year + 2), 1, 31)
    between(stat(year + 3), 0, 23)
    between(stat(year + 4), 0, 59)
    between(stat(year + 5), 0, 61)
  end
end)

case("stat: 0 counts live lua memory in kibibytes", function()
  local before, hoard = stat(0), {}
  between(before, 1, 2048)
  for i = 1, 8192 do hoard[i] = i end
  between(stat(0) - before, 32, 512)
  hoard = nil
  between(stat(0) - before, -8, 8)
  between(stat(99), 1, 2048)
end)

-- the share of a frame that some work takes, in cycles.
local function cycles(work)
  flip()
  local before = stat(1)
  work()
  return (stat(1) - before) * 27962 * 10
end

case("stat: 1 rises with work and starts again at flip", function()
  flip()
  between(stat(1), 0, 0.01)
  for _ = 1, 20000 do end
  between(stat(1), 0.05, 0.5)
  flip()
  between(stat(1), 0, 0.01)
end)

unverified("stat: 1 charges pico-8's cycles, and 2 is the system's share", function()
  between(cycles(function() for _ = 1, 5000 do end end), 10000 - 50, 10000 + 100)
  between(cycles(function() for _ = 1, 1000 do pset(1, 1, 1) end end), 8000, 10100)
  between(cycles(cls), 2048 - 50, 2048 + 100)
  between(stat(2), 0.007, 0.009)
  between(cycles(function() rectfill(0, 0, 127, 63) end), 1024 - 50, 1024 + 100)
end)

case("printh: without an argument writes nothing and returns nothing", function()
  are("", printh())
end)

case("menuitem: adds and removes an entry without calling it", function()
  local calls = 0
  menuitem(1, "entry", function() calls += 1 end)
  flip()
  menuitem(1)
  is(calls, 0)
end)

case("extcmd: lets the cart go on after naming things", function()
  is(coresume(cocreate(function()
    extcmd("set_title", "conformance")
    extcmd("set_filename", "conformance")
  end)), true)
end)

unverified("load: returns false and a reason for a missing cart", function()
  are("false,'could not find cart'", load("no_such_cart.p8"))
end)

case("ls, dir: list names", function()
  are("'table','table'", type(ls()), type(dir()))
end)

case("exit, shutdown: do not end a running cart", function()
  is(coresume(cocreate(function()
    exit()
    shutdown()
  end)), true)
end)

case("help, cd, mkdir, folder, save, info, reboot: exist", function()
  for command in all({ { help }, { cd }, { mkdir }, { folder }, { save }, { info }, { reboot } }) do
    is(type(command[1]), "function")
  end
end)

case("keyconfig, splore, install_demos, install_games: exist", function()
  is(type(keyconfig), "function")
  is(type(splore), "function")
  is(type(install_demos), "function")
  is(type(install_games), "function")
end)

case("import, export, _map_display: exist", function()
  is(type(import), "function")
  is(type(export), "function")
  is(type(_map_display), "function")
end)

case("resume: is no global, so a cart can use it as a flag that starts unset", function()
  is(resume, nil)
end)

case("__flip, __trace, __type, _menuitem: exist, though no manual lists them", function()
  for f in all { __flip, __trace, __type, _menuitem } do is(type(f), "function") end
  is(count { __flip, __trace, __type, _menuitem }, 4)
end)

case("backup, bbsreq, login, logout, radio, scoresub: exist", function()
  local commands = { backup, bbsreq, login, logout, radio, scoresub }
  for i = 1, 6 do is(type(commands[i]), "function") end
end)

case("_update_buttons, _startframe, _mark_cpu, _update_framerate: return nothing", function()
  are("", _update_buttons())
  are("", _startframe())
  are("", _mark_cpu())
  are("", _update_framerate())
end)

case("_set_mainloop_exists, _get_menu_item_selected, set_draw_slice: return nothing", function()
  are("", _set_mainloop_exists())
  are("", _get_menu_item_selected())
  are("", set_draw_slice())
  is(type(_pausemenu), "table")
end)

unverified("holdframe: takes no time", function()
  flip()
  local before = t()
  holdframe()
  is(t(), before)
  flip()
end)

unverified("_set_fps: makes flip take a sixtieth", function()
  are("", _set_fps(60))
  flip()
  local before = t()
  for _ = 1, 6 do flip() end
  between(t() - before, 0.099, 0.101)
  _set_fps(30)
end)

done()
