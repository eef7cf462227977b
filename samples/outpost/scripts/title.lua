-- The title stays until the player sets off.
local title = {}

function title.tick(self)
    if tenon.is_down("move") and not self.fleeting then self.fleeting = { seconds = 0.5, fade = 0.5 } end
end

return title
