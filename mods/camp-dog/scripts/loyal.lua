local loyal = {}

function loyal.tick(self)
    local home = tenon.find("outpost:hero").transform.position
    local away = self.transform.position - home
    -- She stops short, so that she is not underfoot.
    if away:length() > self.loyal.leash then self:send("go_via", home + away / 2) end
end

function loyal.talk_signal(self)
    tenon.play_sound_at("sounds/bark.ogg", self.transform.position, { bus = "voice" })
end

return loyal
