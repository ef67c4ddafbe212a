-- In revision 1 of the language, the `-3` below is part of print's last argument. Later it applies
-- to what print returns, which takes one more instruction, and moves the flip that follows.
function report()
  local edge = (
  ?"ab", 10, 20
  -3)
  flip()
  flip()
  printh("edge " .. edge)
end
report()
report()
