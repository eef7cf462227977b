-- The pictures of the example mods. They are drawn here so that the mods hold nothing but what they use.
local p, puppet, svg = require("palette"), require("puppet"), require("svg")
local at, fill, limb, line, solid = svg.at, svg.fill, svg.limb, svg.line, svg.solid
local box, oval = svg.box, svg.oval
local between, format, shadow, times = svg.between, svg.format, svg.shadow, svg.times

local MODS, WATCHTOWER = "../../../mods/", "../../watchtower/"

svg.save(WATCHTOWER .. "sprites/guard.png", puppet.cell, puppet.frames({
    skin = { p.timber[2], p.wood[1] }, coat = p.blue, legs = p.leather, arms = "none",
    front = fill(svg.star(1, -14, 5, 2.2, 4), p.gold[1]) .. puppet.belt,
    back = solid("M-4 -22q-12 2 -16 26q8 3 16 0z", p.red, 3),
    head = puppet.face .. solid("M0 -17q-2 -10 -15 -6q3 7 11 9z", p.red, 2)
        .. solid("M-13 -5q0 -13 13 -13q13 0 13 13z", { p.pallor[1], p.iron[1] }, 4)
        .. limb("M-17 -4h34", p.iron[1], 2),
}))

local rungs = times(9, function(i) return format("M-9 $h18", 18 - i * 12) end)
svg.save(WATCHTOWER .. "sprites/tower.png", { 144, 256, 72, 224 }, shadow(58, 22, 6, 2)
    .. limb("M-26 -16L-22 -100M26 -16L22 -100", p.wood[2], 7)
    .. limb("M-38 -6L32 -56M38 -6L-32 -56M-32 -56L28 -96M32 -56L-28 -96", p.timber[2], 4)
    .. limb("M-41 8L-30 -100M41 8L30 -100", p.wood[1], 9)
    .. limb("M-9 14v-112M9 14v-112" .. rungs, p.timber[1], 2.5)
    .. solid(box(-38, -166, 76, 40), p.leather[2], 0, svg.glow(0, -146, 40, 26, p.flame[1], 0.9))
    .. solid(box(-5, -154, 10, 13, 3), p.gold, 2) .. limb("M-39 -128v-38M39 -128v-38", p.wood[1], 5)
    .. solid(box(-46, -130, 92, 36, 3), p.wood, 5,
        line("M-28 -130v36M-10 -130v36M10 -130v36M28 -130v36", p.wood[2]))
    .. limb("M-48 -130h96", p.timber[1], 4) .. solid("M-12 -126h24v26l-12 9l-12 -9z", p.blue, 3,
        fill(svg.star(0, -112, 8, 3, 4), p.gold[1]))
    .. limb("M0 -198v-21", p.wood[1], 2) .. solid("M2 -220q10 -1 26 6q-14 6 -26 6z", p.red, 2)
    .. solid("M-60 -162Q-24 -176 0 -202Q24 -176 60 -162q-60 12 -120 0z", p.blue, 8,
        line("M0 -202L-22 -154M0 -202L22 -154", p.blue[2])))

local function dog(cycle, stride)
    local phase = cycle * 2 * math.pi
    local function leg(x, offset, color)
        return limb(format("M$ -13L$ $", x, x + math.cos(phase + offset) * 7 * stride,
            -2 - math.max(0, -math.sin(phase + offset)) * 5 * stride), color, 4)
    end
    local far_legs = leg(-7, 0.8, p.timber[2]) .. leg(12, 3.9, p.timber[2])
    return shadow(20, 6) .. far_legs .. at(0, math.sin(phase) * (0.6 + stride), {
        at(-14, -19, limb("M0 0q-8 -2 -7 -13", p.timber[1], 4), math.sin(phase + 1) * 24),
        solid(box(-17, -24, 33, 16, 8), p.timber, 3, fill(oval(-4, -24, 8, 6), p.wood[1])),
        solid("M7 -24l13 5l-9 8z", p.red, 1),
        solid(oval(16, -29, 10, 9), p.timber, 2), solid(box(19, -29, 12, 8, 4), { p.white, p.canvas[1] }, 1),
        fill(oval(30, -28, 2.6, 2.2) .. oval(19, -32, 1.6, 2.2), p.ink), line("M24 -20v3", p.red[1], 3.4),
        at(11, -36, solid(oval(0, 6, 4, 7.5), p.wood, 1), 18 + math.cos(phase) * 22 * stride),
    }) .. leg(-11, 0, p.timber[1]) .. leg(7, math.pi, p.timber[1])
end
svg.save(MODS .. "camp-dog/sprites/dog.png", { 80, 64, 40, 52 }, svg.frames(12, function(i)
    return i <= 4 and dog(i / 4, 0) or dog(i / 8, 1)
end))

svg.save(MODS .. "powder-kegs/sprites/keg.png", { 56, 80, 28, 62 }, shadow(21, 9, 3, 3)
    .. solid("M-14 -32q-8 17 0 34q14 8 28 0q8 -17 0 -34z", p.red, 5,
        line("M-19 -27q19 9 38 0M-19 -3q19 9 38 0", p.slate[1], 3)
            .. fill(svg.star(-1, -11, 8, 3.5, 7), p.gold[1]))
    .. solid(oval(0, -32, 14, 6), p.wood, 0) .. limb("M0 -32q-2 -10 7 -13", p.canvas[1], 1.5))

svg.save(MODS .. "powder-kegs/sprites/blast.png", { 320, 280 }, svg.frames(8, function(frame, age)
    local spread = (age + 0.08) ^ 0.4
    local function puffs(color, size)
        return times(14, function(i)
            local far = 105 * spread * math.sqrt(i / 14)
            local x, y = math.cos(i * 2.4) * far, math.sin(i * 2.4) * far * 0.7 - age * 24
            return fill(oval(x, y, math.max(0, size * (1.2 - i % 3 * 0.2))), color)
        end)
    end
    return svg.glow(0, 0, 160, 140, p.gold[1], 0.9 - age)
        .. line(oval(0, 16, 150 * spread, 105 * spread), p.white, 7, 0.7 - age)
        .. svg.fade(1.2 - age, puffs(p.slate[1], 42 - age * 34)) .. puffs(p.flame[2], 40 - age * 52)
        .. puffs(p.flame[1], 34 - age * 54) .. puffs(p.gold[1], 27 - age * 60)
        .. (frame == 1 and fill(svg.star(0, 0, 96, 40, 9), p.white) or "")
end))

svg.save(MODS .. "old-cellar/sprites/hatch.png", { 104, 128, 52, 88 }, shadow(46, 28, 2, 4)
    .. solid("M-32 -20l-3 -46h70l-3 46z", p.wood, 4, line("M-17 -66v46M0 -66v46M17 -66v46", p.wood[2])
        .. line("M-36 -56h72M-36 -31h72", p.iron[2], 4))
    .. solid(box(-39, -24, 78, 50, 6), p.stone, 4) .. solid(box(-30, -17, 60, 35, 3), p.ink, 0,
        svg.glow(0, -12, 40, 26, p.teal[1], 0.9) .. times(3, function(i)
            return fill(box(-30, 21 - i * 9, 60, 6), p.stone[1], 1 - i * 0.25)
        end)))

local function chest(open)
    local bands = line("M-16 -60v70M16 -60v70", p.gold[2], 5)
    local lid = open and solid("M-26 -22l-2 -28q28 -7 56 0l-2 28z", p.leather, 2, bands)
        .. solid(box(-26, -28, 52, 12), p.ink, 0)
        or solid("M-27 -18q-2 -22 9 -22h36q11 0 9 22z", p.wood, 4, bands)
    return shadow(34, 12, 3, 4) .. (open and "" or svg.glow(0, -16, 52, 44, p.gold[1], 0.55)) .. lid
        .. solid(box(-27, -18, 54, 25, 2), p.wood, 4, bands) .. solid(box(-5, -21, 10, 12, 3), p.gold, 2)
end
svg.save(MODS .. "old-cellar/sprites/chest.png", { 104, 96, 52, 64 }, chest(false))
svg.save(MODS .. "old-cellar/sprites/open-chest.png", { 104, 96, 52, 64 }, chest(true))

local function masonry(left, top, columns, rows, width, height, colors)
    return times(columns * rows, function(i)
        local column, row = (i - 1) % columns, (i - 1) // columns
        local stone = box(left + (column - row % 2 / 2) * width + 2, top + row * height + 2, width - 4,
            height - 4, 6)
        return fill(stone, colors[1]) .. fill(stone, colors[2], between(0, 0.7))
    end)
end

local function mushrooms(x, y)
    return svg.glow(x, y - 10, 130, 95, p.teal[1], 0.55) .. times(3, function(i)
        local cap = solid("M-14 -14q1 -15 14 -15q13 0 14 15q-14 5 -28 0z", { "#8ff0dc", p.teal[1] }, 3,
            fill(oval(-5, -22, 2.5) .. oval(5, -19, 2), p.white))
        return at(x + ({ 0, -19, 17 })[i], y + i * 4, limb("M0 0v-14", p.canvas[1], 5) .. cap,
            ({ 0, -14, 16 })[i], 1.3 - i * 0.2)
    end)
end

local function cask(x, y)
    return at(x, y, solid(oval(0, 0, 33), p.iron, 4) .. solid(oval(0, 0, 26), p.wood, 5,
        line("M-13 -30v60M0 -30v60M13 -30v60", p.wood[2])) .. limb("M0 10v8", p.gold[2], 4))
end

local function shelf(y)
    return times(7, function(i)
        local glass = ({ p.red, p.gold, p.rot, p.plum })[math.random(4)]
        return at(120 + i * 27, y - 4, solid("M-8 0v-14l4 -4v-6h8v6l4 4v14z", glass, 3), 0, 1,
            between(0.8, 1.2))
    end) .. limb(format("M126 $h204", y), p.wood[1], 6)
end

local wall, floor = box(-400, -270, 800, 150), box(-400, -120, 800, 360)
svg.save(MODS .. "old-cellar/sprites/cellar.png", { 1000, 620 },
    solid(box(-420, -290, 840, 550, 18), p.slate, 6)
    .. solid(floor, p.slate[2], 0, masonry(-400, -120, 12, 9, 72, 40, { p.stone[2], p.slate[1] })
        .. fill(box(-400, -120, 800, 26), p.night, 0.35))
    .. solid(wall, p.ink, 0, masonry(-400, -270, 16, 6, 54, 25, p.slate))
    .. times(4, function(i) return solid(box(({ -400, -130, 76, 378 })[i], -270, 22, 154), p.wood, 6) end)
    .. cask(-330, -142) .. cask(-262, -142) .. cask(-194, -142) .. cask(-296, -201) .. cask(-228, -201)
    .. shelf(-205) .. shelf(-155)
    .. fill("M-50 -288h76l50 228q-66 34 -160 0z", p.gold[1], 0.13)
    .. svg.glow(-10, -80, 170, 90, p.gold[1], 0.4)
    .. limb(times(7, function(i) return format("M-30 $h40", -100 - i * 24) end), p.timber[2], 4)
    .. limb("M-32 -104v-184M12 -104v-184", p.timber[1], 5)
    .. mushrooms(-364, -84) .. mushrooms(362, -92) .. mushrooms(-356, 212) .. mushrooms(358, 214)
    .. mushrooms(-150, -108))
