local util = require("scripts.util")

local loot = {}

function loot.died(self)
    if self.loot.drop and math.random() < self.loot.chance then
        util.spawn(self.loot.drop, util.place(self))
    end
end

return loot
