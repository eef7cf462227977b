-- The title stays until the player sets off, or its place is wanted for a headline.
local title = {}

function title.always(self)
    if tenon.paused() then return self:remove() end
    if tenon.is_down("move") and not self.fleeting then self.fleeting = { seconds = 0.5, fade = 0.5 } end
end

return title
