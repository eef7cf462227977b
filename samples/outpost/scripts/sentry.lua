local util = require("scripts.util")

local sentry = {}

function sentry.tick(self)
    local gun, here = self.gun, util.place(self)
    if not gun then return end
    local target = tenon.nearest(self.sentry.target, here)
    local there = target and util.place(target)
    local in_range = there ~= nil and here:distance(there) < gun.range
    if in_range then gun.aim = (there - here):normalized() end
    gun.trigger = in_range and tenon.raycast(here, there, { "default" }) == target
end

return sentry
