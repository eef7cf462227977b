-- Turns the player's actions into walking, shooting and talking.
local util = require("scripts.util")

local hero = {}

local BARREL = tenon.vec(0, -24) -- Bullets are drawn this far from their place on the ground.
local ASSIST = math.cos(math.rad(24))

---Keys have only eight directions, so a shot is bent toward the nearest enemy that lies roughly that way.
---@param here Vec
---@param way Vec
---@return Vec
local function assisted(here, way)
    local best, nearest = way, math.huge
    for _, enemy in ipairs(tenon.tagged("enemy")) do
        local gap = util.place(enemy) - here
        if gap:length() < nearest and gap:normalized():dot(way) > ASSIST then
            best, nearest = gap, gap:length()
        end
    end
    return best
end

local function aim(self)
    local here, stick, state = util.place(self), tenon.action("shoot"), self.state
    local by_stick, by_mouse = tenon.is_down("shoot"), tenon.is_down("fire")
    if by_stick or by_mouse then state.uses_mouse = by_mouse end

    local way = self.walker.heading
    if state.uses_mouse then
        way = tenon.action("aim") - (here + BARREL)
    elseif by_stick then
        way = assisted(here, stick:normalized())
    end
    if way:length() > 0 then self.gun.aim = way:normalized() end
    self.gun.trigger = by_stick or by_mouse
end

local function talk(self)
    local nearest, least = nil, math.huge
    for _, talker in ipairs(tenon.entities("talker", "transform")) do
        local distance = util.place(self):distance(util.place(talker))
        if talker.talker.story and distance < math.min(least, talker.talker.range) then
            nearest, least = talker, distance
        end
    end
    local prompt = tenon.find("prompt")
    prompt.sprite.visible = nearest ~= nil
    if not nearest then return end
    prompt.transform.position = util.place(nearest) - tenon.vec(0, nearest.talker.height)
    if tenon.was_pressed("talk") then
        prompt.sprite.visible = false
        tenon.talk(nearest.talker.story, nearest, self)
    end
end

function hero.tick(self)
    if not self.walker then return end -- He has fallen.
    self.walker.heading = tenon.action("move")
    aim(self)
    talk(self)
end

function hero.fired(self) util.shake(self.gun.damage * self.gun.bullets / 14) end

function hero.wounded()
    util.shake(10)
    tenon.spawn("props/pain")
end

function hero.died()
    tenon.find("prompt").sprite.visible = false
    tenon.play_sound("sounds/dirge.ogg", { volume = 0.8, priority = 2 })
end

return hero
