local util = require("scripts.util")

local fleeting = {}

function fleeting.tick(self, dt)
    local own = self.fleeting
    own.seconds = own.seconds - dt
    if own.seconds <= 0 then
        self:remove()
    elseif own.seconds < own.fade and self.sprite then
        self.sprite.tint = util.faded(self.sprite.tint, own.seconds / own.fade)
    end
end

return fleeting
