local loyal = {}

function loyal.tick(self)
    local home = tenon.find("outpost:hero").transform.position
    if self.transform.position:distance(home) > self.loyal.leash then self:send("go_via", home) end
end

function loyal.talk_signal(self) tenon.play_sound_at("sounds/bark.ogg", self.transform.position) end

return loyal
