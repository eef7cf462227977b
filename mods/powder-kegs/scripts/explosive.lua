local explosive = {}

function explosive.died(self)
    local here = self.transform.position
    for _, victim in ipairs(tenon.overlap_circle(here, self.explosive.radius, { "default" })) do
        victim:send("hurt", self.explosive.damage, (victim.transform.position - here):normalized() * 900)
    end
    for _, camera in ipairs(tenon.entities("camera")) do camera.shake = { strength = 16 } end
    tenon.spawn("props/blast", { transform = { position = here } })
    self:remove()
end

return explosive
