-- the editors. the cart's data lies in this console's ram, where they change
-- it in place. the host keeps the last committed copy, its history and the file.

#include input.lua
#include icons.lua
#include widgets.lua
#include spinner.lua
#include dialogs.lua
#include key_list.lua
#include history.lua
#include blocks.lua
#include clipboard.lua

-- a function can have only 200 locals, so each group of files has a scope.
do
#include canvas.lua
#include tools.lua
#include art_view.lua
#include sheet.lua
#include sprite_moves.lua
#include animation.lua
#include sprite_editor.lua
#include map_editor.lua
end

do
#include sound_data.lua
#include note_edits.lua
#include tracker.lua
#include sound_graphs.lua
#include sound_overview.lua
#include sound_filters.lua
#include sound_editor.lua
#include channel_mutes.lua
#include music_editor.lua
#include sound_clipboard.lua
end

-- each has a name, a summary and pages of keys, and these functions:
--  run()             takes a frame's input, and draws
--  copy() cut() paste()
--  place() go_to(...)  where the user is, for undo to come back to
editors={sprite_editor,map_editor,sound_editor,music_editor}
editor=sprite_editor

function _update60()
 read_input()
 read_number_entry()
 local event=host("event")
 if (event=="close") ask_to_save()
 if (event=="resume") stop_sound()
 local shown=1
 while (editors[shown]!=editor) shown+=1
 local chosen=editors[host("chosen_editor",shown)]
 if (chosen) open_editor(chosen)

 cls(paper)
 hint=nil
 local dialog_was_open=dialog
 with_input(not dialog_was_open,function()
  if (not mid_drag()) commit()
  if (not mid_drag() and not dialog) run_shortcuts()
  editor.run()
  if (not mouse.down and not dialog) commit()
  if (shows_bars()) run_top_bar()
 end)
 if (dialog) with_input(dialog_was_open,dialog)
 if (shows_bars()) draw_hint()
end

function shows_bars()
 return not (editor.canvas and editor.canvas.is_bare)
end

-- a change belongs to the editor that made it, which may have to ask about it.
function open_editor(chosen)
 if (chosen==editor) return
 commit()
 if (dialog) return
 stop_sound()
 forget_drag()
 editor=chosen
end

-- the code editor is the host's, since it needs the whole window.
function open_code_editor()
 commit()
 if (dialog) return
 stop_sound()
 forget_drag()
 host("show_code")
end

function run_top_bar()
 rectfill(0,0,127,8,bar)
 for i,each in ipairs(editors) do
  if (button(i*9-8,0,icons[each.name],each.summary.." (ctrl+"..i..")",each==editor)) open_editor(each)
 end
 if (button(37,0,icons.code,"write code (ctrl+5)")) open_code_editor()
 print(editor.name,48,2,ink)

 local unsaved,can_undo,can_redo=host("status")
 if (button(74,0,icons.file,"save as, export (shift+ctrl+s)")) host("file_menu")
 if (button(83,0,icons.undo,"undo (ctrl+z)",nil,nil,can_undo and ink or muted)) undo()
 if (button(92,0,icons.redo,"redo (ctrl+y)",nil,nil,can_redo and ink or muted)) redo()
 local about_saving=unsaved and "save your changes (ctrl+s)" or "everything is saved"
 if (button(101,0,icons.save,about_saving,nil,nil,unsaved and accent or muted)) host("save")
 if (button(110,0,icons.game,"play and come back ("..host("play_key")..")")) host("play")
 if (button(119,0,"?","list the keys (f1)")) show_keys()
end

function run_shortcuts()
 local step=alt and tonum(pressed(key.right))-tonum(pressed(key.left)) or 0
 for i,each in ipairs(editors) do
  if (ctrl and pressed(key.one+i-1)) open_editor(each)
  if step!=0 and each==editor then
   if (editors[i+step]) open_editor(editors[i+step]) else open_code_editor()
   break
  end
 end
 if (ctrl and pressed(key.one+#editors)) open_code_editor()
 if (pressed(key.f1)) show_keys()
 if (typed"^z" and not shift) undo()
 if (typed"^y" or typed"^z" and shift) redo()
 if (typed"^s") host(shift and "file_menu" or "save")
 if (typed"^c") editor.copy()
 if (typed"^x") editor.cut()
 if (typed"^v") editor.paste()
end
