-- Carries out what is agreed in dialogs/mara.json.
local mara = {}

---@param listener Entity
---@param signal string
function mara.talk_signal(_, listener, signal)
    if signal == "begin" then return tenon.find("night"):send("begin") end
    if signal == "bandage" then listener:send("heal", listener.health.max) end
    for component, fields in pairs(tenon.data("data/gifts")[signal] or {}) do listener[component] = fields end
    tenon.play_sound("sounds/chime.ogg", { volume = 0.6, priority = 1 })
end

return mara
