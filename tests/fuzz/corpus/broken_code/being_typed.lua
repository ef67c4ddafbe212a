t={
 a=1
 b="open
function t:update(dx,
 if self.x=1 then
  spr(1,p.
 for i=1 do
  goto nowhere
  }
end
x=
function _draw()
 repeat
  ?a,
 local
end end
