local util = require("scripts.util")

local shot = {}

local SHOVE = 16 -- For each point of damage.

function shot.touch(self, other)
    if not other.collider or other.collider.sensor then return end
    local damage = self.shot.damage
    other:send("hurt", damage, self.motion.velocity:normalized() * damage * SHOVE)
    if not other.health then
        util.spawn("props/spark", util.place(self))
        util.sound(self, "sounds/knock.ogg", { volume = 0.2, priority = -1 })
    end
    self:remove()
end

return shot
