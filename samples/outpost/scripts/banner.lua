local banner = {}

---@param headline string
---@param byline? string
function banner.announce(self, headline, byline)
    self.banner = { headline = headline, byline = byline or "", seconds = 3, title = 0 }
end

-- The title stays until the player sets off.
function banner.tick(self, dt)
    local own = self.banner
    own.seconds = math.max(0, own.seconds - dt)
    if own.title < 1 or tenon.is_down("move") then own.title = math.max(0, own.title - 2 * dt) end
end

return banner
