-- The faces that speak in dialogs/, and the picture behind Mara's warning.
local p, svg = require("palette"), require("svg")
local at, between, fill, limb, line, solid = svg.at, svg.between, svg.fill, svg.limb, svg.line, svg.solid
local box, oval, times = svg.box, svg.oval, svg.times

---A bust that faces right, about the middle of its head.
---@param name string
---@param light string The colour behind it.
---@param drawing string[]
local function portrait(name, light, drawing)
    local frame = box(-64, -64, 128, 128, 10)
    local backdrop = fill(frame, p.slate[2]) .. svg.glow(14, -4, 78, 78, light, 0.75)
    svg.save("../portraits/" .. name .. ".png", { 256, 256 },
        at(0, 0, svg.clip(frame, backdrop .. at(0, 0, drawing)), 0, 2))
end

local function eye(x, y, size)
    return fill(oval(x, y, 3.3 * size, 4.4 * size), p.ink)
        .. fill(oval(x + 1.1, y - 1.5, 1.2 * size), p.white)
end

local function face(marks)
    local cheeks = fill(oval(-9, 14, 6, 3.6) .. oval(26, 13, 4, 3.2), p.red[1], 0.3)
    return solid("M-28 -6q0 -27 29 -27q29 0 29 29q0 34 -27 35q-31 0 -31 -37z", p.skin, 3.5, cheeks .. marks)
        .. eye(-3, 3, 1) .. eye(20, 3, 0.9) .. line("M10 6q5 6 -1 8", p.skin[2], 2.2)
        .. solid(oval(-27, 6, 5, 6.5), p.skin, 1.5, line("M-28 3q3 2 1 6", p.skin[2]))
end

local shoulders = "M-52 70q0 -32 34 -38h36q32 6 32 38z"
local neck = solid(box(-10, 20, 22, 24, 8), p.skin[2], 0)
local silver = { p.white, "#c9c3cf" }

portrait("mara", p.flame[1], {
    solid(oval(-20, -38, 17, 16), silver, 4, line("M-31 -36q2 -12 14 -13M-24 -34q1 -7 9 -9", p.stone[1])),
    limb("M-42 -34l8 -4M-8 -51l5 -3", p.timber[1], 2),
    solid(shoulders, p.red, 7, line("M-36 70v-14M36 70v-14", p.red[2], 2)),
    neck,
    solid("M-20 30q8 10 22 12q12 -3 17 -12l11 6q-6 18 -27 32q-26 -12 -35 -31z", p.canvas, 3,
        line("M2 42v24M-22 38q8 12 18 16M22 38q-5 10 -14 15", p.canvas[2])),
    solid(oval(2, 47, 4.5), p.gold, 1.2),
    face(line("M-11 3l-3 -1M-11 6l-3 1M-7 10q4 2 8 0M17 10q3 1.5 6 0M-3 17q-2 3 -1 6", p.skin[2], 1.2)),
    line("M1 21q8 3 15 -2", p.ink, 2) .. line("M-10 -5l12 1M15 -6q5 -5 11 -1", p.stone[2], 2.8),
    solid("M-29 2q-10 -38 27 -41q36 -1 34 36q-14 -7 -19 -21q-10 18 -34 18q-1 6 -8 8z", silver, 3,
        line("M8 -32q-10 14 -28 17M0 -34q-10 4 -22 12M17 -30q4 10 10 15", p.stone[1])),
})

portrait("hero", p.teal[1], {
    solid(shoulders, p.teal, 7, limb("M-30 36l52 40", p.leather[1], 7)),
    neck,
    solid("M-22 27q22 12 44 0l3 9q-8 10 -17 24q-22 -8 -33 -24z", p.red, 4,
        line("M-14 38q14 8 30 1", p.red[2], 2)),
    face(fill("M-30 -16h26q-4 9 -14 11l-3 10h-9z", p.leather[1])),
    line("M3 22q6 1 11 -2", p.ink, 2) .. line("M-9 -5q6 -3 11 -1M16 -6q5 -2 9 1", p.leather[2], 2.8),
    at(0, -20, {
        solid("M-52 -6q14 7 52 0q36 5 52 -4q0 17 -52 17q-47 2 -52 -13z", p.wood, 3),
        solid("M-27 -5l5 -26q10 -8 22 -1q12 -7 22 1l5 26q-27 8 -54 0z", p.timber, 6,
            line("M-30 -8q30 8 60 0", p.red[2], 9)),
    }, -5),
})

-- The panel. Its lower third lies behind the words.
local WIDTH, HEIGHT = 1280, 720

local function sky()
    local colors, stops = { p.night, "#3a2a66", "#8a4472", p.flame[2], p.gold[2] }, {}
    for i, color in ipairs(colors) do
        stops[i] = svg.format('<stop offset="$" stop-color="$"/>', i / 8 - 0.125, color)
    end
    return '<linearGradient id="sky" x2="0" y2="1">' .. table.concat(stops) .. "</linearGradient>"
        .. fill(box(0, 0, WIDTH, HEIGHT, 0), "url(#sky)")
        .. times(70, function()
            local y = between(0, 170)
            return fill(oval(between(0, WIDTH), y, between(0.7, 1.8)), p.white, 1 - y / 190)
        end)
        .. svg.glow(930, 330, 380, 200, p.gold[1], 0.8) .. fill(oval(930, 325, 72), "#ffe9ad")
        .. times(7, function(i)
            return fill(box(between(-100, 1100), 150 + i * 19, between(180, 380), 9, 4.5), "#6b3a6e", 0.55)
        end)
end

local function pine(color)
    return fill("M0 -100l14 30h-7l16 30h-9l18 34h-28v12h-8v-12h-28l18 -34h-9l16 -30h-7z", color)
end

---A hill with pines along it. `height` gives its top for an x, and `wooded` whether trees stand there.
local function ridge(color, size, height, wooded)
    local top = times(65, function(i) return svg.format("L$ $", (i - 1) * 20, height((i - 1) * 20)) end)
    return fill("M0 720" .. top .. "V720z", color) .. times(math.floor(40 / size), function()
        local x = between(0, WIDTH)
        return wooded(x) and at(x, height(x) + 4, pine(color), 0, size * between(0.7, 1.2)) or ""
    end)
end

---One of the dead, against the light. It faces left.
local function walker(color)
    local stride, arms = between(5, 13), between(-5, 4)
    local body = fill(box(-11, -44, 22, 30, 7) .. oval(-5, -54, 13, 12), color)
        .. line(svg.format("M-4 -38l-26 $M0 -33l-27 $", arms - 3, arms + 1), color, 6)
        .. svg.glow(-9, -55, 13, 9, p.rot[1], 0.5)
        .. fill(oval(-13, -55, 1.8) .. oval(-5, -55, 2.6), "#e4ffb0")
    return line(svg.format("M-3 -18L$ 0M4 -18L$ 0", -stride, stride), color, 8)
        .. at(0, 0, body, between(-12, -2))
end

local function camp()
    local stakes = times(25, function(i)
        local x = (i - 13) * 17
        if math.abs(x - 85) < 30 then return "" end
        local stake = solid("M-8 0v-56l8 -13l8 13v56z", p.wood, 5)
        return at(x, 14 - (x / 55) ^ 2, stake, between(-2, 2), 1, between(0.9, 1.1))
    end)
    local function tent(x, cloth)
        return at(x, -20, solid("M-70 0l52 -92h50l46 92z", cloth, 14, line("M-18 -92l34 92", cloth[2], 3)))
    end
    local function post(x)
        return at(x, 14, {
            solid(box(-9, -104, 18, 104), p.wood, 5), solid("M-7 -88h14v36l-7 -7l-7 7z", p.red, 2),
            svg.glow(0, -122, 70, 70, p.flame[1], 0.6),
            solid("M-10 -108q-5 -14 5 -22q0 -8 6 -14q2 12 8 18q6 10 1 18z", p.flame, 2,
                fill(oval(0, -113, 5, 9), p.gold[1])),
            solid("M-14 -110h28q-2 12 -14 12q-12 0 -14 -12z", p.iron, 2),
        })
    end
    local smoke = times(9, function(i)
        local puff = svg.blob(-10 - i * i * 1.3, -90 - i * 21, 8 + i * 3.5, 8 + i * 2, 7, 0.15)
        return fill(puff, p.canvas[2], 0.3 - i * 0.028)
    end)
    return svg.glow(0, -50, 300, 190, p.flame[1], 0.55) .. smoke
        .. tent(-110, p.red) .. tent(-10, p.canvas) .. tent(125, p.teal)
        .. fill(box(50, -52, 70, 62), p.gold[2]) .. svg.glow(85, -14, 40, 50, p.white, 0.9)
        .. fill("M58 10h54l208 180h-242z", p.gold[2], 0.18) .. stakes .. post(52) .. post(118)
end

local function far(x) return 345 + 22 * math.sin(x / 170) + 9 * math.sin(x / 61) end
local function middle(x) return 400 + 14 * math.sin(x / 210 + 0.4) end
local function near(x) return 470 - 42 * math.exp(-((x - 330) / 330) ^ 2) end

svg.save("../panels/dusk.png", { WIDTH, HEIGHT, 0, 0 }, table.concat({
    sky(),
    ridge("#7a3f68", 0.35, far, function(x) return math.abs(x - 930) > 120 end),
    ridge("#42295a", 0.8, middle, function(x) return x < 620 or x > 1200 end),
    times(15, function(i)
        local x = 660 + i * 34 + between(-9, 9)
        return at(x, middle(x) + 3, walker("#42295a"), 0, between(0.55, 0.8))
    end),
    ridge("#221a40", 1.5, near, function(x) return x < 70 end),
    at(340, 440, camp()),
    times(4, function(i)
        return at(660 + i * 112 + between(-20, 20), 476, walker(p.night), 0, 1.1 + i * 0.22)
    end),
    ridge(p.night, 3.6, function(x) return 600 - ((x - 640) / 90) ^ 2 end, function() return false end),
    at(-10, 580, pine(p.night), 0, 4.6), at(1290, 590, pine(p.night), 0, 4.2),
}))
