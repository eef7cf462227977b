local bar = {}

function bar.wounded(self)
    self.shape = {
        fraction = self.health.points / self.health.max,
        size = { 36, 5 }, offset = { 0, -self["health-bar"].height }, corner = 2, layer = 15,
        color = "#d9534a", background = "#231a2e",
    }
end

function bar.died(self) self.shape = nil end

return bar
