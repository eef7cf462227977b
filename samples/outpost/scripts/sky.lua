-- The light and the music follow the night.
local sky = {}

local SKIES = {
    dusk = { color = { 58, 28, 74, 140 }, music = "music/dusk.ogg" },
    night = { color = { 12, 14, 56, 215 }, music = "music/night.ogg" },
    dawn = { color = { 255, 190, 140, 80 }, music = "music/dusk.ogg" },
}

function sky.start(self) self.state.color = tenon.copy(SKIES.dusk.color) end

function sky.tick(self)
    local wanted, color = SKIES[self.night.phase] or SKIES.night, self.state.color
    for i, level in ipairs(wanted.color) do
        color[i] = color[i] + math.max(-1, math.min(1, level - color[i]))
    end
    self.sprite.tint = ("#%02x%02x%02x%02x"):format(table.unpack(color))
    self.music.file = wanted.music
end

return sky
