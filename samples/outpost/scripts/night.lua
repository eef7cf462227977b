-- The course of a round: dusk, a lull before each wave, and dawn after the last.
local util = require("scripts.util")

local night = {}

local LANE = 230 -- How far outside a gate the dead appear.

---@class Wave
---@field order number
---@field title string
---@field seconds number
---@field enemies table<string, integer> How many of each definition.

-- Nothing checks data, and a mod's slip must not stop the night.
local function is_wave(wave)
    if type(wave) ~= "table" or type(wave.enemies) ~= "table" then return false end
    for id, count in pairs(wave.enemies) do
        if type(id) ~= "string" or type(count) ~= "number" then return false end
    end
    return type(wave.order) == "number" and type(wave.seconds) == "number" and type(wave.title) == "string"
end

---@return Wave[]
local function waves()
    local list = {}
    for name, wave in pairs(tenon.data("data/waves")) do
        if is_wave(wave) then
            list[#list + 1] = wave
        else
            tenon.notice(("The wave %q needs an order, a title, seconds and counts of enemies"):format(name))
        end
    end
    table.sort(list, function(a, b) return a.order < b.order end)
    return list
end

local function enter(self, phase)
    self.night.phase = phase
    tenon.set_story_variable("phase", phase)
end

local function next_wave(self)
    local own, state, all = self.night, self.state, waves()
    local wave = all[own.wave + 1]
    if not wave then
        tenon.play_sound("sounds/dawn.ogg", { volume = 0.8, priority = 2 })
        return enter(self, "dawn")
    end

    local queue = {}
    for id, count in pairs(wave.enemies) do
        for _ = 1, count do table.insert(queue, math.random(#queue + 1), id) end
    end
    own.wave, own.waves, own.left = own.wave + 1, #all, #queue
    state.queue, state.gap, state.wait = queue, wave.seconds / math.max(1, #queue), own.lull
    tenon.find("hud"):send("announce", "Wave " .. own.wave, wave.title)
    tenon.play_sound("sounds/horn.ogg", { volume = 0.7, priority = 2 })
    enter(self, "lull")
end

-- More waves held is better, and then more health left.
---@param held integer
local function keep_if_best(held)
    local health, best = tenon.find("hero").health.points, util.best()
    if not best or held > best.waves or (held == best.waves and health > best.health) then
        tenon.keep("best", { waves = held, health = health })
    end
end

-- An enemy's mod may have gone since its wave began.
---@param state table
local function let_in(state)
    local id = table.remove(state.queue)
    local gates = tenon.entities("gate")
    local gate = util.place(gates[math.random(#gates)])
    local grave = gate + gate:normalized():rotated(math.random(-8, 8)) * LANE
    local spawned, why = pcall(util.spawn, id, grave)
    if spawned then return util.spawn("props/splat", grave) end
    tenon.notice(("The wave goes on without %s: %s"):format(id, why))
    for i = #state.queue, 1, -1 do
        if state.queue[i] == id then table.remove(state.queue, i) end
    end
end

function night.begin(self)
    if self.night.phase == "dusk" then next_wave(self) end
end

function night.tick(self, dt)
    local own, state = self.night, self.state
    if own.phase == "dusk" or own.phase == "dawn" or tenon.find("hero").health.points == 0 then return end
    own.left = #state.queue + #tenon.tagged("enemy")
    if not util.elapsed(state, "wait", dt) then return end
    if #state.queue > 0 then
        enter(self, "wave")
        let_in(state)
        state.wait = state.gap
    elseif own.left == 0 then
        keep_if_best(own.wave)
        next_wave(self)
        if own.phase == "lull" then tenon.autosave() end
    end
end

return night
