local util = require("scripts.util")

local hunter = {}

local PATIENCE = 0.5 -- Seconds between looks at how far it has come.

function hunter.start(self)
    self.state.stagger, self.state.detour = math.random() * 100, 0
end

---One that is getting nowhere turns aside for a moment, which takes it out of a corner.
---@param here Vec
---@param is_walking boolean
local function choose_detour(self, here, is_walking)
    local state = self.state
    local is_stuck = is_walking and state.was and here:distance(state.was) < self.walker.speed * PATIENCE / 4
    state.detour = is_stuck and math.random(70, 130) * (math.random(2) * 2 - 3) or 0
    state.was, state.patience = is_walking and here or nil, PATIENCE
end

---@param position Vec Somewhere to go first, such as a gate.
function hunter.go_via(self, position) self.state.via = position end

function hunter.tick(self, dt)
    local own, state, here = self.hunter, self.state, util.place(self)
    local prey = tenon.nearest(own.prey, here)
    local distance = prey and here:distance(util.place(prey)) or math.huge
    if state.via and here:distance(state.via) < 40 then state.via = nil end
    local is_hunting = distance < (state.is_provoked and math.huge or own.sight)
    local goal = state.via or is_hunting and util.place(prey) or here

    if util.elapsed(state, "patience", dt) then choose_detour(self, here, here:distance(goal) > own.reach) end
    state.stagger = state.stagger + dt -- Staggering spreads a crowd out.
    self.walker.heading = (goal - here):normalized():rotated(state.detour + math.sin(state.stagger * 2) * 24)

    if util.elapsed(state, "rest", dt) and distance < own.reach then
        prey:send("hurt", own.damage, (util.place(prey) - here):normalized() * own.shove)
        state.rest = own.interval
    end
    if is_hunting and math.random() < dt / 10 then
        util.sound(self, own.cry, { volume = 0.35, bus = "voice", priority = -1 })
    end
end

function hunter.wounded(self) self.state.is_provoked = true end

function hunter.died(self) self.hunter = nil end

return hunter
