-- The picture of a gun goes when the gun does, whether its holder dies or is edited.
local held = {}

function held.tick(self)
    local holder = self.attach.parent
    if not (holder and holder.gun) then self:remove() end
end

return held
