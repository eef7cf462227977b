local util = require("scripts.util")

local palisade = {}

local SPACING = 19
local MARGIN = 30 -- How near the line of stakes a player may come, even at a gate.

---@param position Vec
---@return Entity? gate, number distance
local function nearest_gate(position)
    local nearest, least = nil, math.huge
    for _, gate in ipairs(tenon.entities("gate", "transform")) do
        local distance = position:distance(util.place(gate))
        if distance < least then nearest, least = gate, distance end
    end
    return nearest, least
end

function palisade.start(self)
    local own, degrees = self.palisade, 0
    while degrees < 359 do
        local position = util.place(self) + tenon.vec(1, 0):rotated(degrees) * own.radius
        local gate, distance = nearest_gate(position)
        if not gate or distance > gate.gate.width / 2 then
            util.spawn(own.stake, position).animation.clip = tostring(math.random(4))
        end
        degrees = degrees + math.deg(SPACING / (tenon.vec(0, 1):rotated(degrees) * own.radius):length())
    end
end

function palisade.tick(self)
    local centre, radius = util.place(self), self.palisade.radius - MARGIN
    for _, walker in ipairs(tenon.entities("walker")) do
        local offset = util.place(walker) - centre
        local outness = (offset / radius):length()
        if outness > 1 and walker.player then
            walker.transform.position = centre + offset / outness
        elseif outness > 1.08 then
            local gate = nearest_gate(util.place(walker))
            if gate then walker:send("go_via", centre + (util.place(gate) - centre) * 0.9) end
        end
    end
end

return palisade
