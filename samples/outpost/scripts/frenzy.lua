local frenzy = {}

function frenzy.tick(self, dt)
    local left = self.frenzy.left - dt / self.frenzy.seconds
    self.frenzy = left > 0 and { left = left } or nil
end

return frenzy
