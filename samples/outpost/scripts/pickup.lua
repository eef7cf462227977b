local pickup = {}

function pickup.touch(self, other)
    if not other.player then return end
    other:send("heal", self.pickup.heal)
    if self.pickup.frenzy > 0 then other.frenzy = { seconds = self.pickup.frenzy, left = 1 } end
    tenon.play_sound("sounds/chime.ogg", { volume = 0.6, priority = 1 })
    self:remove()
end

return pickup
