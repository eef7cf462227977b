-- Three loops of sixteen bars on one tune in A minor: a guitar and a whistle at dusk, drums at night, and in
-- the old cellar a music box, over a drone and dripping water.
local synth = require("synth")
local add, drum, hiss, pluck = synth.add, synth.drum, synth.hiss, synth.pluck

local DUSK, NIGHT = "../music/dusk.ogg", "../music/night.ogg"
local CELLAR = "../../../mods/old-cellar/music/cellar.ogg"

local AM, C, DM = { 45, 52, 57, 60, 64 }, { 48, 52, 55, 60, 64 }, { 50, 53, 57, 62, 65 }
local E, F, G = { 40, 52, 56, 59, 64 }, { 41, 53, 57, 60, 65 }, { 43, 50, 55, 59, 62 }
local CHORDS = { AM, C, G, AM, F, DM, E, E, AM, C, G, DM, F, E, AM, AM }

-- For each bar, pairs of a note and its beats.
local TUNE = {
    { 69, 1, 76, 3 }, { 79, 1.5, 76, 0.5, 72, 2 }, { 74, 1.5, 72, 0.5, 71, 1, 67, 1 }, { 69, 3 },
    { 69, 1, 72, 1, 77, 2 }, { 77, 1.5, 76, 0.5, 74, 2 }, { 76, 2, 71, 1, 68, 1 }, { 71, 3 },
    { 69, 1, 76, 1, 81, 2 }, { 79, 1.5, 76, 0.5, 79, 2 }, { 79, 1, 74, 1, 71, 2 }, { 74, 1, 77, 1, 81, 2 },
    { 81, 1.5, 77, 0.5, 72, 2 }, { 76, 1.5, 74, 0.5, 71, 1, 68, 1 }, { 69, 4 }, {},
}

---@param accompany fun(track: number[], start: number, eighth: integer, chord: integer[])
local function compose(file, tempo, lead, accompany)
    local track, beat = {}, 60 / tempo
    for bar, chord in ipairs(CHORDS) do
        local start = (bar - 1) * 4 * beat
        for eighth = 1, 8 do accompany(track, start + (eighth - 1) * beat / 2, eighth, chord) end
        for i = 1, #TUNE[bar], 2 do
            local seconds = TUNE[bar][i + 1] * beat
            add(track, start, seconds, 0.3, lead(TUNE[bar][i]))
            start = start + seconds
        end
    end
    synth.save_loop(file, track, #CHORDS * 4 * beat, "channels 2 reverb 55")
end

compose(DUSK, 84, synth.whistle, function(track, start, eighth, chord)
    local note = chord[({ 1, 3, 4, 5, 2, 4, 5, 3 })[eighth]]
    add(track, start, 1.8, eighth == 1 and 0.6 or 0.33, pluck(note, 2.2))
end)

compose(NIGHT, 138, function(note) return synth.horn(note - 12) end, function(track, start, eighth, chord)
    add(track, start, 0.21, 0.6, pluck(chord[1] - (eighth % 3 == 1 and 12 or 0), 5))
    add(track, start, 0.4, 0.2, pluck(chord[3 + eighth % 3] + 12, 8))
    add(track, start, 0.06, eighth % 2 == 0 and 0.1 or 0.05, hiss(1, 70))
    if eighth == 1 or eighth == 4 or eighth == 6 then add(track, start, 0.3, 1, drum(170, 48, 13)) end
    if eighth == 3 or eighth == 7 then add(track, start, 0.2, 0.35, hiss(0.5, 22)) end
end)

compose(CELLAR, 72, function(note) return pluck(note + 12, 1.6) end, function(track, start, eighth, chord)
    if eighth == 1 then add(track, start, 3.6, 0.09, synth.horn(chord[1] - 12)) end
    if eighth == 5 then add(track, start, 1.6, 0.12, pluck(chord[3], 1.5)) end
    if math.random() < 0.16 then
        add(track, start + math.random() / 4, 0.12, 0.14, drum(700, 1500 + math.random(900), 45))
    end
end)
