-- Wounds, healing and death. Whatever else should happen then belongs in `wounded` and `died`, in any script.
local util = require("scripts.util")

local health = {}

local FLASH_TINT, FLASH_SECONDS = "#ff6a5a", 0.1

function health.start(self)
    if self.health.points == 0 then self.health.points = self.health.max end
end

function health.tick(self, dt)
    local state = self.state
    if not state.since_wound then return end
    state.since_wound = state.since_wound + dt
    if state.tint and state.since_wound >= FLASH_SECONDS then
        self.sprite.tint, state.tint = state.tint, nil
    end
end

---@param damage integer
---@param shove? Vec Momentum: the heavy are moved less.
function health.hurt(self, damage, shove)
    local own, state = self.health, self.state
    if own.points == 0 or (state.since_wound or math.huge) < own.grace then return end
    own.points = math.max(0, own.points - damage)
    state.since_wound = 0

    if shove and self.motion then self.motion.velocity = self.motion.velocity + shove / self.motion.mass end
    if self.sprite and not state.tint then state.tint, self.sprite.tint = self.sprite.tint, FLASH_TINT end
    if own.effect then util.spawn(own.effect, util.place(self)) end
    util.sound(self, own.sound, { volume = 0.6 })

    self:send("wounded")
    if own.points == 0 then self:send("died") end
end

---@param points integer
function health.heal(self, points)
    local own = self.health
    if own.points > 0 then own.points = math.min(own.max, own.points + points) end
end

function health.died(self)
    self.collider, self.tags, self.talker = nil, nil, nil
    if not self.player then self.fleeting = { seconds = 1.4, fade = 0.6 } end
end

return health
