local util = require("scripts.util")

local hunter = {}

function hunter.start(self)
    self.state.stagger = math.random() * 100
end

---@param position Vec Somewhere to go first, such as a gate.
function hunter.go_via(self, position) self.state.via = position end

function hunter.tick(self, dt)
    local own, state, here = self.hunter, self.state, util.place(self)
    local prey = tenon.nearest(own.prey, here)
    local distance = prey and here:distance(util.place(prey)) or math.huge
    if state.via and here:distance(state.via) < 40 then state.via = nil end
    local goal = state.via or distance < own.sight and util.place(prey) or here

    -- Staggering spreads a crowd out, and works it round whatever is in the way.
    state.stagger = state.stagger + dt
    self.walker.heading = (goal - here):normalized():rotated(math.sin(state.stagger * 2) * 24)

    if util.elapsed(state, "rest", dt) and distance < own.reach then
        prey:send("hurt", own.damage, (util.place(prey) - here):normalized() * own.shove)
        state.rest = own.interval
    end
    if distance < own.sight and math.random() < dt / 10 then util.sound(self, own.cry, 0.35) end
end

function hunter.died(self) self.hunter = nil end

return hunter
