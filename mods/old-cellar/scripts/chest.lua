-- Holds a pair of boots for the first player to touch it.
local chest = {}

function chest.touch(self, other)
    if self.state.opened or not other.player then return end
    self.state.opened = true
    self.sprite.image = "sprites/open-chest.png"
    other.walker.speed = other.walker.speed * 1.25
    tenon.play_sound("outpost:sounds/chime.ogg")
    tenon.find("outpost:hud"):send("announce", "Smuggler's boots", "You walk a quarter faster")
end

return chest
