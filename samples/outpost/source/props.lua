-- What stands about the camp. Each has its foot at (0, 0).
local p, svg = require("palette"), require("svg")
local at, fill, limb, line, solid = svg.at, svg.fill, svg.limb, svg.line, svg.solid
local box, oval = svg.box, svg.oval
local format, shadow = svg.format, svg.shadow

local function save(name, cell, frames) svg.save("../sprites/" .. name .. ".png", cell, frames) end

local function stake(height, width)
    local half = width / 2
    local marks = fill(format("M-20 $l20 4l20 -4v-30h-40z", 16 - height), p.timber[1])
        .. fill(format("M2 $l20 -4v-30h-22z", 20 - height), p.timber[2])
        .. line(format("M$ $v9M$ -12v7", svg.between(-6, 0), svg.between(26 - height, -34),
            svg.between(-5, 3)),
            p.wood[2])
        .. line("M-20 -24q20 7 40 0", p.ink, 6.5) .. line("M-20 -24q20 7 40 0", p.canvas[2], 3.5)
    return solid(format("M$ 0V$L0 $L$ $V0q$ 7 $ 0z", -half, 17 - height, -height, half, 17 - height, -half,
        -width),
        p.wood, 5, marks)
end

save("stake", { 48, 96, 24, 82 }, svg.frames(4, function(i)
    return shadow(16, 7, 3, 3) .. at(0, 0, stake(({ 66, 74, 62, 70 })[i], 20), ({ -2, 1, 3, -1 })[i])
end))

local function flame(cycle, size)
    local sway, leap = math.sin(cycle * 2 * math.pi), math.cos(cycle * 4 * math.pi)
    local shape = format(
        "M0 0C-20 0 -19 -16 $ $Q-10 -24 -7 -22Q-8 -34 $ $Q9 -34 8 -24Q12 -25 $ $C20 -16 19 0 0 0z",
        -13 - sway * 2, -31 + sway * 5, sway * 6, -47 - leap * 4, 14 - sway * 2, -33 - sway * 5)
    return at(0, 0, {
        line(shape, p.flame[2], 3), fill(shape, p.flame[1]),
        at(0, -1, fill(shape, p.gold[1]), 0, -0.68, 0.7), at(0, -2, fill(shape, p.white), 0, 0.36),
        svg.times(3, function(i, along)
            local rise = (cycle + along) % 1
            return fill(oval((i - 2) * 10 + math.sin(rise * 6 + i) * 4, -40 - rise * 34, 2.4 * (1 - rise)),
                p.gold[1])
        end),
    }, 0, size)
end

local function hearth(from)
    return svg.times(6, function(i)
        local angle = from + (i - 0.5) * math.pi / 6
        return solid(oval(math.cos(angle) * 33, math.sin(angle) * 17 - 2, 8 + i % 2, 6.5), p.stone, 2.5)
    end)
end

save("campfire", { 104, 128, 52, 100 }, svg.frames(8, function(_, cycle)
    return shadow(46, 24, 0, 2) .. fill(oval(0, -2, 30, 15), p.leather[2]) .. hearth(math.pi)
        .. limb("M-19 3L16 -9", p.wood[2], 7) .. limb("M19 3L-16 -9", p.wood[1], 7) .. flame(cycle, 1.25)
        .. hearth(0)
end))

save("gatepost", { 128, 192, 64, 172 }, svg.frames(8, function(_, cycle)
    return shadow(23, 10, 4, 3) .. svg.glow(0, -108, 64, 64, p.flame[1], 0.5)
        .. solid("M-14 0v-88h28v88q-14 9 -28 0z", p.wood, 7, line("M-7 -20v12M3 -14v9", p.wood[2]))
        .. solid("M-10 -76h20v42l-10 -8l-10 8z", p.red, 3, fill(svg.star(0, -60, 7, 3, 4), p.gold[1]))
        .. limb("M-14 -76h28", p.timber[1], 2) .. at(0, -94, flame(cycle, 0.72))
        .. solid("M-18 -98q18 6 36 0q-2 14 -18 14q-16 0 -18 -14z", p.iron, 4)
end))

local function tent(stripe)
    local stripes = svg.times(3, function(i)
        return fill(format("M$ $l13 -3q20 56 58 120l-14 4q-36 -62 -57 -121z", -50 + i * 27, -82 - i * 5),
            stripe[2])
    end)
    return fill("M-92 9L18 29L112 -2L60 -30z", p.night, 0.3)
        .. solid("M-34 -80L56 -96Q72 -44 96 -6L18 22z", { p.canvas[2], p.canvas[2] }, 0, stripes)
        .. solid("M-34 -80Q-52 -30 -84 8L18 22Q-14 -26 -34 -80z", p.canvas, 3,
            fill("M-34 -56Q-40 -16 -58 13L-10 19Q-28 -16 -34 -56z", p.ink)
            .. svg.glow(-34, 10, 20, 34, p.flame[1], 0.8)
            .. solid("M-34 -56Q-40 -16 -58 13L-66 -4z", stripe, 0)
            .. solid("M-34 -56Q-28 -16 -10 19L-4 0z", stripe, 0))
        .. limb("M-34 -80v-12M56 -96v-10", p.wood[1], 3)
        .. line("M-34 -82L-92 -6", p.canvas[2], 1.5) .. limb("M-92 -3l-2 -7", p.timber[1], 2)
end
save("tent", { 232, 160, 116, 116 }, tent(p.red))
save("teal-tent", { 232, 160, 116, 116 }, tent(p.teal))

local function crate(x, y)
    return at(x, y, {
        solid(box(-19, -38, 38, 16), p.timber, 0, line("M-19 -33h38M-19 -28h38", p.timber[2], 1.2)),
        solid(box(-19, -23, 38, 30), p.wood, 2,
            line("M-15 3L15 -19" .. box(-17, -21, 34, 26), p.timber[2], 4)),
    })
end
save("crates", { 104, 104, 52, 80 }, shadow(47, 16, 3, 5) .. crate(-20, 0) .. crate(21, 5) .. crate(-4, -31))

local staves = line("M-6 -30q-4 18 0 38M6 -30q4 18 0 38", p.wood[2], 1.2)
save("barrel", { 56, 64, 28, 48 }, shadow(21, 9, 3, 3)
    .. solid("M-14 -32q-7 17 0 34q14 8 28 0q7 -17 0 -34z", p.wood, 5,
        staves .. line("M-19 -23q19 9 38 0M-19 -7q19 9 38 0", p.iron[2], 3.5))
    .. solid(oval(0, -32, 14, 6), p.timber, 0, fill(oval(0, -31.5, 11, 4), p.teal[2])))

save("log", { 96, 48, 48, 28 }, shadow(43, 10, 3, 5)
    .. solid(box(-38, -15, 76, 22, 9), p.wood, 5, line("M-20 -8h22M8 -3h18M-14 1h12", p.wood[2]))
    .. solid(oval(-32, -4, 8, 11), p.timber, 0, line(oval(-32, -4, 3.5, 5.5), p.timber[2])))

local courses = line("M-40 -14q40 26 80 0M-40 -2q40 26 80 0"
    .. "M-20 -16v11M4 -12v11M26 -18v10M-8 0v10M16 -2v10M-28 -6v10", p.slate[1], 1.3)
save("well", { 112, 144, 56, 116 }, shadow(46, 20, 5, 6)
    .. solid("M-34 -26v30q34 28 68 0v-30z", p.stone, 8, courses)
    .. solid(oval(0, -26, 34, 15), p.stone, 0)
    .. solid(oval(0, -26, 24, 8), p.teal[2], 0, line("M-12 -23h10", p.teal[1]))
    .. limb("M-30 -26v-52M30 -26v-52", p.wood[1], 5) .. limb("M-30 -62h60", p.wood[2], 4)
    .. line("M0 -62v14", p.canvas[1], 2) .. solid("M-7 -48h14l-2 12h-10z", p.timber, 2)
    .. solid("M-46 -72l12 -34h68l12 34z", p.red, 4,
        line("M-44 -84h88M-40 -95h80M-20 -72l2 -12M4 -72v-12M26 -72l-2 -12"
            .. "M-8 -84v-11M14 -84v-11M-28 -84l3 -11", p.red[2])))

local wheel = limb(oval(0, 0, 17), p.wood[2], 4)
    .. line("M-16 0h32M0 -16v32M-11 -11l22 22M11 -11l-22 22", p.timber[1], 2.5)
    .. solid(oval(0, 0, 3.5), p.iron, 1)
save("wagon", { 192, 144, 96, 116 }, shadow(76, 20, 3, 4) .. limb("M50 -22L88 4", p.wood[1], 4)
    .. solid("M-58 -38q-12 -34 -6 -62q20 8 40 2q22 6 42 0q20 6 42 -4q8 30 -4 64z", p.canvas, 7,
        line("M-24 -98q-4 30 0 60M18 -98q4 30 0 60", p.canvas[2], 2.5)
            .. solid(box(-10, -72, 15, 13), p.teal, 0))
    .. solid("M-62 -42h122l-4 30h-114z", p.wood, 4, line("M-62 -32h122M-62 -22h122", p.wood[2]))
    .. at(-34, -7, wheel, 12) .. at(34, -7, wheel, 30))
