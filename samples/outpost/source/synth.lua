-- A small synthesiser. A voice is a function from seconds to a sample; a track is an array of samples.
local synth = {}

local RATE, TURN = 32000, 2 * math.pi
local exp, sin = math.exp, math.sin

function synth.noise() return math.random() * 2 - 1 end

---@param note number A MIDI note: 69 is the A of 440 Hz.
local function hertz(note) return 440 * 2 ^ ((note - 69) / 12) end

---A sine whose pitch slides from one frequency toward another, as a drum's does.
function synth.drum(from, to, decay)
    return function(t)
        return sin(TURN * (to * t + (from - to) * (1 - exp(-30 * t)) / 30)) * exp(-decay * t)
    end
end

---Noise that dies away. `bright`, from 0 to 1, is how much of its top is kept.
function synth.hiss(bright, decay)
    local level = 0
    return function(t)
        level = level + (synth.noise() - level) * bright
        return level * exp(-decay * t) / math.sqrt(bright)
    end
end

---A plucked string: its higher partials fade sooner.
function synth.pluck(note, decay)
    local pitch = TURN * hertz(note)
    return function(t)
        local sum = 0
        for n = 1, 6 do sum = sum + sin(pitch * n * t) * exp(-t * decay * (0.5 + n / 2)) / n ^ 1.3 end
        return sum
    end
end

function synth.whistle(note)
    local pitch = TURN * hertz(note)
    return function(t)
        local phase = pitch * t + sin(TURN * 5.2 * t) * math.min(t * 1.5, 0.9)
        return (sin(phase) + 0.12 * sin(2 * phase)) * math.min(t * 14, 1) * exp(-0.6 * t)
    end
end

function synth.horn(note)
    local pitch = TURN * hertz(note)
    return function(t)
        local swell = math.min(t * 9, 1)
        local brass = sin(pitch * t + 1.8 * swell * sin(pitch * t))
        return (brass + sin(pitch * 1.004 * t) / 2) * swell * exp(-0.5 * t)
    end
end

---A rough voice on one vowel, whose pitch goes from one frequency to another.
function synth.throat(from, to, seconds, vowel)
    local phase = 0
    return function(t)
        local along = t / seconds
        local pitch = (from + (to - from) * along) * (1 + 0.06 * sin(TURN * 23 * t) + 0.1 * synth.noise())
        phase = (phase + pitch / RATE) % 1
        local since = phase / pitch
        local formants = sin(TURN * vowel * (1 - along * 0.3) * since) + sin(TURN * vowel * 1.9 * since) / 2
        return formants * exp(-4 * phase) * sin(math.pi * along ^ 0.6)
    end
end

---Adds a voice to a track, with soft ends so that it does not click.
function synth.add(track, start, seconds, volume, voice)
    local first, count = math.floor(start * RATE), math.floor(seconds * RATE)
    for i = #track + 1, first + count do track[i] = 0 end
    for i = 1, count do
        local ends = math.min(1, i / 24, (count - i) / math.min(1600, count / 4))
        track[first + i] = track[first + i] + voice((i - 1) / RATE) * volume * ends
    end
    return track
end

local function encode(file, track, effects)
    local pipe = assert(io.popen(("sox -R -V1 -t f32 -r %d -c 1 - -b 16 -t wav - %s gain -n -2"):format(RATE,
        effects)
        .. " | oggenc --quiet --ignorelength --serial 1 -q 2 -o " .. file .. " -", "w"))
    for _, sample in ipairs(track) do pipe:write(string.pack("f", sample / 8)) end
    assert(pipe:close())
    math.randomseed(1)
end

---@param file string
---@param parts table[] The arguments of `add`, for each voice.
---@param effects? string For SoX.
function synth.save(file, parts, effects)
    local track = {}
    for _, part in ipairs(parts) do synth.add(track, table.unpack(part)) end
    encode(file, track, effects or "")
end

---Plays the track twice and keeps the second time, so that its end rings on into its start.
function synth.save_loop(file, track, seconds, effects)
    local count, twice = math.floor(seconds * RATE), {}
    for i = 1, count do twice[i] = (track[i] or 0) + (track[i + count] or 0) end
    encode(file, table.move(twice, 1, count, count + 1), ("%s trim %ds %ds"):format(effects, count, count))
end

math.randomseed(1)
return synth
