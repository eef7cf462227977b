-- The clearing and its forest as one picture, and the darkness that lies over it. The fire, the gates and
-- the gateposts are where scenes/camp.json has them.
local p, svg = require("palette"), require("svg")
local at, between, fill, line, oval, solid = svg.at, svg.between, svg.fill, svg.line, svg.oval, svg.solid
local format, times = svg.format, svg.times

local WIDTH, HEIGHT, CAMP_X, CAMP_Y = 1760, 1200, 660, 380
local FIRE = { 0, -60 }
local GATES = { { 0, -380 }, { 467, 269 }, { -467, 269 } }
local BRAZIERS = { { -84, -377 }, { 84, -377 }, { 540, 218 }, { 392, 306 }, { -540, 218 }, { -392, 306 } }

local function anywhere() return between(-WIDTH, WIDTH) / 2, between(-HEIGHT, HEIGHT) / 2 end

-- Below 1 is inside the palisade.
local function outness(x, y) return math.sqrt((x / CAMP_X) ^ 2 + (y / CAMP_Y) ^ 2) end

-- Trodden earth is a crowd of blobs: the yard, and a lane out through each gate.
local earth = { { FIRE[1], FIRE[2] + 10, 250, 150 } }
for _, gate in ipairs(GATES) do
    for step = 4, 48 do
        local along = step / 24
        local bend = along < 1 and math.sin(along * 2 * math.pi) * 20 or 0
        local size = between(44, 58)
        earth[#earth + 1] = { gate[1] * along + bend, gate[2] * along - bend / 2, size, size * 0.72 }
    end
end
local worn = { { -300, -170, 130, 62 }, { -440, -40, 120, 58 }, { 400, -20, 130, 60 }, { 0, 210, 96, 50 } }
table.move(worn, 1, #worn, #earth + 1, earth)

local function on_earth(x, y, margin)
    for _, e in ipairs(earth) do
        if ((x - e[1]) / (e[3] + margin)) ^ 2 + ((y - e[2]) / (e[4] + margin)) ^ 2 < 1 then return true end
    end
end

local function soil()
    local shapes = svg.frames(#earth, function(i)
        local x, y, rx, ry = table.unpack(earth[i])
        return svg.blob(x, y, rx, ry, math.floor(rx / 5), rx > 90 and 0.09 or 0.2)
    end)
    local function layer(draw) return times(#shapes, function(i) return draw(shapes[i]) end) end
    return layer(function(shape) return line(shape, p.grass[2], 22) end)
        .. layer(function(shape) return at(0, -5, fill(shape, p.dirt[2])) end)
        .. layer(function(shape) return fill(shape, p.dirt[1]) end)
end

local function tuft(color) return fill("M-7 0l-2 -8l5 4l2 -9l3 8l5 -6l0 7l4 -2l-3 6z", color) end

local function flower(color)
    return line("M0 0v-7", p.moss[2]) .. line(svg.star(0, -9, 2.6, 1, 5), color, 2.4)
        .. fill(oval(0, -9, 1.3), p.gold[2])
end

local function litter()
    local x, y = anywhere()
    local chance, size = math.random(), between(0.6, 1.15)
    if on_earth(x, y, -10) then
        if chance < 0.3 then return fill(oval(x, y, 22 * size, 7 * size), p.dirt[2], 0.35) end
        if chance < 0.7 then return line(format("M$ $h$", x, y, 9 * size), p.dirt[2], 2.4) end
        return at(x, y, fill(oval(0.5, 1.5, 4.5, 3), p.dirt[2]) .. fill(oval(0, 0, 4, 2.6), p.canvas[2]), 0,
            size)
    end
    if chance < 0.94 then return at(x, y, tuft(chance < 0.55 and p.moss[1] or p.moss[2]), 0, size) end
    local petals = ({ p.white, p.gold[1], p.pallor[1] })[math.random(3)]
    return at(x, y, { flower(petals), at(9, 4, flower(petals), 12, 0.8) })
end

local function pine()
    local trunk = solid("M-7 0v-30h14v30q-7 4 -14 0z", p.leather, 4)
    return svg.shadow(46, 16, 6, 2) .. trunk .. times(4, function(i)
        local bough = "M0 -58Q-18 -20 -46 0q12 4 20 0q8 10 18 4q8 8 17 0q10 6 18 -4q8 4 19 0Q18 -20 0 -58z"
        return at(0, 6 - i * 26, solid(bough, p.pine, 12, line("M-8 -32q-8 14 -20 24", p.grass[1], 3)), 0,
            1.15 - i * 0.15)
    end)
end

local function bush()
    local leaves = "M-22 0a11 11 0 0 1 -1 -21a13 13 0 0 1 22 -9a12 12 0 0 1 21 9a11 11 0 0 1 2 21z"
    local berries = fill(oval(-15, -13, 2.2) .. oval(-4, -23, 2.2) .. oval(9, -15, 2.2), p.red[1])
    return svg.shadow(31, 9) .. solid(leaves, { p.grass[1], p.pine[1] }, 7, berries)
end

local function rock()
    return svg.shadow(23, 8, 2) .. solid("M-19 0l3 -15l12 -8l15 4l8 17l-14 6z", p.stone, 7)
end

local function grave()
    local marks = line("M-1 -24v14M-6 -19h10", p.stone[2], 2.5)
    return svg.shadow(18, 7, 2)
        .. at(0, 0, solid("M-12 0v-20a12 12 0 0 1 24 0v20z", p.stone, 4, marks), between(-10, 10))
end

-- Nothing here is sorted among the living, so no tree may reach up over the palisade or a lane.
local function forest()
    local things = {}
    local function plant(x, y, draw, room, height)
        for _, rise in ipairs({ 0, height / 2, height }) do
            if outness(x, y - rise) < 1.04 + room / 500 or on_earth(x, y - rise, room * 0.6) then return end
        end
        for _, other in ipairs(things) do
            if (other.x - x) ^ 2 + (other.y - y) ^ 2 < room ^ 2 then return end
        end
        things[#things + 1] = { x = x, y = y, drawing = at(x, y, draw(), 0, between(0.85, 1.15)) }
    end
    for _ = 1, 3000 do plant(between(-920, 920), between(-600, 740), pine, 58, 125) end
    for i = 1, 520 do
        local x, y = anywhere()
        plant(x, y, ({ bush, bush, rock, grave })[i % 4 + 1], 36, 20)
    end
    table.sort(things, function(a, b) return a.y < b.y end)
    return times(#things, function(i) return things[i].drawing end)
end

local function meadow()
    local x, y = anywhere()
    local size = between(40, 130)
    return fill(svg.blob(x, y, size, size / 2, 12, 0.3), math.random() < 0.6 and p.grass[2] or p.moss[1], 0.3)
end

local lights = svg.glow(FIRE[1], FIRE[2], 630, 450, "#000", 0.95) .. times(#BRAZIERS, function(i)
    return svg.glow(BRAZIERS[i][1], BRAZIERS[i][2] - 60, 220, 190, "#000", 0.75)
end)

local whole = svg.box(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, 0)
svg.save("../sprites/ground.png", { WIDTH, HEIGHT }, fill(whole, p.grass[1]) .. times(170, meadow)
    .. line(oval(0, 0, CAMP_X, CAMP_Y), p.moss[2], 46, 0.35) .. soil() .. times(1900, litter) .. forest(),
    "-alpha off +dither -colors 256")

svg.save("../sprites/firelight.png", { 840, 600 }, svg.glow(0, 0, 420, 300, p.flame[1], 0.34))

-- White, so that the scene can tint it for dusk, night and dawn.
svg.save("../sprites/darkness.png", { WIDTH, HEIGHT }, '<mask id="lit">' .. fill(whole, "#fff")
    .. svg.glow(0, 0, 1100, 760, "#000", 0.5) .. lights .. '</mask><g mask="url(#lit)">'
    .. fill(whole, "#fff") .. "</g>", "-fill white -colorize 100")
