-- Fills in the labels of scenes/camp.json. Hears announce(headline, byline).
local util = require("scripts.util")

local hud = {}

---@return string
local function goal(night)
    if night.phase == "dusk" then return "Talk to Mara" end
    if night.phase == "dawn" then return "The camp is safe" end
    return ("Wave %d/%d  ·  %d left"):format(night.wave, night.waves, night.left)
end

---@return string
local function best_line()
    local best = util.best()
    if not best then return "" end
    local noun = best.waves == 1 and "wave" or "waves"
    return ("\nBest night: %s %s held, with %s health"):format(best.waves, noun, best.health)
end

---@return string? headline, string? byline
local function verdict(health, night)
    if health.points == 0 then
        return "The outpost has fallen", "R to try again  ·  F9 to load" .. best_line()
    end
    if tenon.paused() and not tenon.talking() then return "Paused", "P to go on  ·  R to start again" end
    if night.phase == "dawn" then
        return "Dawn!", "You held the outpost  ·  R to play again" .. best_line()
    end
end

local function reveal(name, visible)
    local label = tenon.find(name)
    label.text.visible, label.shape.visible = visible, visible
end

local function show(name, text, opacity)
    local label = tenon.find(name).text
    label.text, label.color = text or "", util.faded(label.color, opacity)
end

---@param headline string
---@param byline? string
function hud.announce(self, headline, byline)
    self.state.headline, self.state.byline, self.state.seconds = headline, byline, 3
end

function hud.always(self, dt)
    local hero, night, state = tenon.find("hero"), tenon.find("night").night, self.state
    local health = hero.health
    tenon.find("health-plate").shape.fraction = health.points / health.max
    show("health-plate", health.points .. " / " .. health.max, 1)
    show("wave-plate", goal(night), 1)

    reveal("controls", (night.phase == "dusk" or tenon.paused()) and not tenon.talking())
    reveal("frenzy-bar", hero.frenzy ~= nil)
    if hero.frenzy then tenon.find("frenzy-bar").shape.fraction = hero.frenzy.left end

    util.elapsed(state, "seconds", dt)
    local headline, byline = verdict(health, night)
    tenon.find("veil").shape.visible = headline ~= nil and (tenon.paused() or health.points == 0)
    local opacity = headline and 1 or state.seconds * 2
    show("headline", headline or state.headline, opacity)
    show("byline", byline or state.byline, opacity)
end

return hud
