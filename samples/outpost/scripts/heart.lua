local heart = {}

function heart.touch(self, other)
    if not other.player then return end
    other:send("heal", 20)
    tenon.play_sound("sounds/chime.ogg", 0.6)
    self:remove()
end

return heart
