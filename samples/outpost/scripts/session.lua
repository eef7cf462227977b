-- Quick saves, and the end of a round. Saving works in a pause too, so this is in `always`.
local util = require("scripts.util")

local session = {}

---@return string
local function best_night()
    local best = util.best()
    if not best then return "" end
    local noun = best.waves == 1 and "wave" or "waves"
    return ("Best night: %s %s held, with %s health"):format(best.waves, noun, best.health)
end

function session.always(self)
    if tenon.was_pressed("save") then tenon.save("quick") end
    if tenon.was_pressed("load") then tenon.load("quick") end

    self.ui.visible = tenon.find("hero").health.points == 0
    if not self.ui.visible and tenon.find("night").night.phase ~= "dawn" then return end
    self["best-night"].text = best_night()
    if tenon.was_pressed("restart") then tenon.restart() end
end

return session
