local util = require("scripts.util")

local gun = {}

local BULLET_SPEED = 900 -- Slow enough that no tick takes a bullet past a zombie.
local KICK = 0.08        -- How far a shot drives the picture back, as a part of its width.

local function fire(self)
    local own, here = self.gun, util.place(self)
    local aim = own.aim:normalized()
    for _ = 1, own.bullets do
        local way = aim:rotated((math.random() * 2 - 1) * own.spread)
        local speed = BULLET_SPEED * (1 - 0.2 * math.random())
        tenon.spawn(own.bullet, {
            transform = { position = here + aim * 20, rotation = way:angle() },
            motion = { velocity = way * speed },
            shot = { damage = own.damage },
            fleeting = { seconds = own.range / BULLET_SPEED },
        })
    end
    util.spawn("props/flash", here + aim * 42, aim:angle())
    util.sound(self, own.sound, { volume = 0.5 })
    self:send("fired")
end

function gun.tick(self, dt)
    local own, state = self.gun, self.state
    if util.elapsed(state, "cooling", self.frenzy and dt * 2 or dt) and own.trigger then
        fire(self)
        state.cooling = own.interval
    end

    if not (state.held and state.held.alive) then
        state.held = tenon.spawn("props/held-gun", { attach = { parent = self } })
    end
    local kick = KICK * (state.cooling / math.max(own.interval, dt)) ^ 3
    state.held.transform.rotation = own.aim:angle()
    state.held.attach.offset = { 0, own.aim.y < -0.6 and -1 or 1 } -- Behind him when he aims away.
    state.held.sprite = { image = own.image, flip_y = own.aim.x < 0, pivot = { 0.5 + kick, 0.5 } }
end

function gun.died(self) self.gun = nil end

return gun
