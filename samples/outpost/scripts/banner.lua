local banner = {}

---@param headline string
---@param byline? string
function banner.announce(self, headline, byline)
    self.banner = { headline = headline, byline = byline or "", seconds = 3 }
end

function banner.tick(self, dt) self.banner.seconds = math.max(0, self.banner.seconds - dt) end

return banner
