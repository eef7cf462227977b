-- The sound effects. Each part is { start, seconds, volume, voice }.
local synth = require("synth")
local drum, hiss, horn, pluck, throat = synth.drum, synth.hiss, synth.horn, synth.pluck, synth.throat

local function save(name, parts, effects) synth.save("../sounds/" .. name .. ".ogg", parts, effects) end

local function tune(notes, gap, voice, seconds)
    local parts = {}
    for i, note in ipairs(notes) do parts[i] = { (i - 1) * gap, seconds, 1, voice(note, 5) } end
    return parts
end

local HALL = "pad 0 0.8 reverb 60"

save("rifle", { { 0, 0.3, 1, hiss(0.5, 32) }, { 0, 0.3, 1.4, drum(420, 70, 22) },
    { 0, 0.35, 0.2, hiss(0.06, 11) } })
save("scattergun", { { 0, 0.5, 1.2, hiss(0.25, 15) }, { 0, 0.5, 1.8, drum(260, 46, 11) },
    { 0.3, 0.05, 0.2, hiss(0.9, 70) }, { 0.39, 0.05, 0.25, hiss(0.6, 70) } })
save("repeater", { { 0, 0.15, 1, hiss(0.7, 55) }, { 0, 0.15, 1.2, drum(620, 110, 36) } })
save("hit", { { 0, 0.14, 1, drum(330, 90, 34) }, { 0, 0.1, 0.6, hiss(0.15, 45) } })
save("knock", { { 0, 0.09, 1, drum(900, 420, 60) }, { 0, 0.04, 0.3, hiss(0.5, 90) } })
save("tick", { { 0, 0.05, 1, drum(1300, 900, 110) } })
save("tap", { { 0, 0.08, 1, drum(700, 380, 60) }, { 0.02, 0.25, 0.5, pluck(81, 14) } })
save("groan", { { 0, 1, 1, throat(105, 72, 1, 560) } }, "lowpass 2400")
save("fall", { { 0, 0.4, 1, throat(170, 60, 0.4, 640) }, { 0.18, 0.25, 1, drum(150, 50, 18) },
    { 0, 0.2, 0.4, hiss(0.12, 18) } })
save("ouch", { { 0, 0.22, 1, throat(300, 170, 0.22, 760) }, { 0, 0.2, 1.2, drum(240, 60, 20) } })
save("chime", tune({ 76, 81, 88 }, 0.07, pluck, 0.7))
save("horn", { { 0, 0.55, 1, horn(45) }, { 0.5, 1.5, 1, horn(52) }, { 0.5, 1.2, 1.2, drum(120, 48, 4) } },
    HALL)
save("dawn", tune({ 60, 64, 67, 72, 76, 79, 84 }, 0.16, horn, 1.5), HALL)
save("dirge", tune({ 57, 53, 50, 45 }, 0.5, horn, 0.8), HALL)

local fire = synth.add({}, 0, 6.05, 0.1, hiss(0.02, 0))
for _ = 1, 70 do
    synth.add(fire, math.random() * 6, 0.03, math.random() ^ 3, hiss(0.3 + math.random() * 0.6, 220))
end
synth.save_loop("../sounds/fire.ogg", fire, 6, "")

synth.save("../../../mods/camp-dog/sounds/bark.ogg", { { 0, 0.14, 1, throat(480, 300, 0.14, 900) },
    { 0.2, 0.16, 1, throat(520, 280, 0.16, 860) } })
synth.save("../../../mods/powder-kegs/sounds/blast.ogg",
    { { 0, 1.4, 1, hiss(0.04, 3.6) }, { 0, 0.3, 0.8, hiss(0.5, 16) },
    { 0, 1, 2, drum(170, 36, 5) } })
