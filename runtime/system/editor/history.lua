-- whatever has changed in ram by the time that no button is held becomes one
-- step of undo.

-- the editor that was last allowed to write to the memory that sprites 128-255
-- share with map rows 32-63.
owner_of_shared=nil

local function accept()
 for i,each in ipairs(editors) do
  if (each==editor) host("commit",i,editor.place())
 end
end

-- takes back what has not been committed.
function revert()
 host("revert")
end

-- `writer` is the editor whose kind of data has changed, if not the open one.
function commit(writer)
 writer=writer or editor
 local changed,in_shared=host("changes")
 if not changed then
  if (host("follow_file")) drop_selections()
 elseif in_shared and owner_of_shared!=writer then
  if (dialog) return
  ask(writer.shared_warning,{
   {"overwrite",function() owner_of_shared=writer accept() end},
   {"cancel",function() revert() drop_selections() end},
  })
 else
  accept()
 end
end

local function show_step(verb,done,index,...)
 if (not done) return say("nothing to "..verb)
 drop_selections()
 forget_cut()
 if index then
  open_editor(editors[index])
  editors[index].go_to(...)
 end
end

function undo()
 show_step("undo",host("undo"))
end

function redo()
 show_step("redo",host("redo"))
end
