-- Turns a heading into movement and a walk cycle. Other scripts choose the heading.
local util = require("scripts.util")

local walker = {}

local GRIP = 12 -- How soon it reaches its own speed, and so how soon a shove wears off.

function walker.tick(self, dt)
    local own, motion, animation = self.walker, self.motion, self.animation
    local wanted = own.heading * own.speed
    motion.velocity = motion.velocity + (wanted - motion.velocity) * GRIP * dt

    local pace = wanted:length()
    animation.clip = pace > 0 and "walk" or "idle"
    animation.speed = pace > 0 and 0.35 + pace / 220 or 1

    local facing = self.gun and self.gun.aim or own.heading
    if math.abs(facing.x) > 0.1 then self.sprite.flip_x = facing.x < 0 end
end

function walker.died(self)
    self.walker = nil
    self.motion.drag = 9
    self.animation = { clip = "fall", speed = 1 }
    util.spawn("props/stain", util.place(self))
    util.sound(self, "sounds/fall.ogg", { volume = 0.5, bus = "voice" })
end

return walker
