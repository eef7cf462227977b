-- Pausing, saving and starting again. These work in a pause too, so they are in `always`.
local session = {}

function session.always(self)
    if tenon.was_pressed("save") then tenon.save("quick") end
    if tenon.was_pressed("load") then tenon.load("quick") end

    -- Escape also ends a conversation, and that press should not pause as well.
    local was_talking = self.state.talking
    self.state.talking = tenon.talking()
    if was_talking or self.state.talking then return end

    local over = tenon.find("hero").health.points == 0 or tenon.find("night").night.phase == "dawn"
    if tenon.was_pressed("pause") then tenon.pause(not tenon.paused()) end
    if tenon.was_pressed("restart") and (over or tenon.paused()) then tenon.restart() end
end

return session
