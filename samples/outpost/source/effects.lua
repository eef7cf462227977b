-- What flashes, flies and fades, and what lies on the glass of the screen.
local p, svg = require("palette"), require("svg")
local at, box, fill, line, oval, solid = svg.at, svg.box, svg.fill, svg.line, svg.oval, svg.solid

local function save(name, cell, frames) svg.save("../sprites/" .. name .. ".png", cell, frames) end

save("bullet", { 48, 16, 36, 8 },
    svg.glow(-4, 0, 16, 8, p.flame[1], 0.7) .. fill("M-34 0L2 -3a3 3 0 0 1 0 6z", p.gold[1])
    .. fill("M-14 0L2 -1.8a1.8 1.8 0 0 1 0 3.6z", p.white))

save("flash", { 96, 96 }, svg.frames(3, function(_, age)
    local tongue = "M-4 0l3 -11l5 7l10 -6l-2 6l18 4l-18 4l2 6l-10 -6l-5 7z"
    return svg.glow(0, 0, 48, 48, p.gold[1], 0.5 - age * 0.6)
        .. at(age * 8, 0, { fill(tongue, p.gold[1]), at(0, 0, fill(tongue, p.white), 0, 0.6) }, 0, 1 - age)
end))

local function burst(color, drops, reach)
    return svg.frames(6, function(frame, age)
        local spray = svg.times(drops, function(i)
            local angle, far = i * 2.4, reach * (0.5 + i % 3 / 4) * math.sqrt(age + 0.1)
            local size = reach / 7 * (1 - age) * (1 - i % 2 * 0.3)
            return fill(oval(math.cos(angle) * far, math.sin(angle) * far + age * age * 12, size),
                color[i % 2 + 1])
        end)
        return spray .. (frame <= 2 and fill(svg.star(0, 0, reach * 0.6 / frame, reach / 5 / frame, 5),
            p.white) or "")
    end)
end
save("splat", { 88, 88 }, burst(p.rot, 10, 34))
save("ouch", { 88, 88 }, burst(p.red, 10, 34))
save("spark", { 48, 48 }, burst(p.gold, 6, 16))

save("stain", { 72, 40 }, fill(svg.blob(0, 0, 19, 11, 13, 0.3), p.moss[2], 0.7) .. svg.times(7, function(i)
    return fill(oval(math.cos(i * 2.4) * 28, math.sin(i * 2.4) * 14, 2 + i % 3, 1 + i % 3 / 2), p.moss[2],
        0.7)
end))

local heart = solid("M0 10C-18 -2 -9 -15 0 -6C9 -15 18 -2 0 10z", p.red, 2.5,
    fill(oval(-5.5, -4, 2.2, 1.8), p.white))
local function save_pickup(name, picture, glow)
    save(name, { 56, 64, 28, 52 }, svg.frames(8, function(_, cycle)
        local y = -20 + math.sin(cycle * 2 * math.pi) * 3
        return svg.shadow(9, 4) .. svg.glow(0, y, 26, 26, glow, 0.5) .. at(0, y, picture)
    end))
end
save_pickup("heart", heart, p.red[1])
save_pickup("bolt", solid("M5 -17L-11 3h8l-3 14L11 -4h-9z", p.gold, 2.5), p.gold[1])

save("bubble", { 40, 48 }, svg.frames(8, function(_, cycle)
    return at(0, math.sin(cycle * 2 * math.pi) * 2.5 - 2, {
        solid("M-7 -13h14q8 0 8 8v6q0 8 -8 8h-2l-5 7l-5 -7h-2q-8 0 -8 -8v-6q0 -8 8 -8z",
            { p.white, p.canvas[1] }, 2),
        line("M4 -8h-8v12h8M-4 -2h6", p.ink, 2.6),
    })
end))

save("heart-icon", { 34, 32 }, at(0, 1, heart, 0, 1.3))
save("moon-icon", { 32, 32 }, at(1, 0, solid("M2 -14a14 14 0 1 0 12 19a12 12 0 0 1 -12 -19z", p.gold, 2)))

-- The skin of the menus' panels: a timber frame with brass at its corners.
local function rim(inset) return box(inset - 40, inset - 40, 80 - 2 * inset, 80 - 2 * inset, 18 - inset) end
save("frame", { 80, 80 }, fill(rim(0), p.ink) .. fill(rim(2), p.wood[2]) .. line(rim(3.5), p.timber[2], 3)
    .. fill(rim(7), p.ink) .. fill(rim(9), "#2a1f36") .. svg.times(4, function(i)
        local bracket = "M-35 -15v-7q0 -13 13 -13h7"
        local brass = line(bracket, p.gold[2], 6.5) .. line(bracket, p.gold[1], 2.5)
        return at(0, 0, line(bracket, p.ink, 10) .. brass, i * 90)
    end))
save("hurt", { 320, 180 }, '<radialGradient id="edge" r="0.7"><stop offset="0.5" stop-color="' .. p.red[2]
    .. '" stop-opacity="0"/><stop offset="1" stop-color="' .. p.red[2] .. '"/></radialGradient>'
    .. fill(box(-160, -90, 320, 180, 0), "url(#edge)"))

local o = "M12 0h16l12 12v40l-12 12h-16l-12 -12v-40z"
local t = "M-2 0h44M20 0v64"
local letters = { o, "M0 0v52l12 12h16l12 -12v-52", t, "M0 64v-64h28l12 12v16l-12 12h-28", o,
    "M40 8l-8 -8h-22l-10 10v12l10 10h20l10 10v12l-10 10h-22l-8 -8", t }
save("title", { 520, 124 }, svg.times(#letters, function(i)
    local letter = letters[i]
    return at(i * 68 - 292, -36 + i % 2 * 4, {
        at(0, 4, line(letter, p.ink, 30)), line(letter, p.ink, 28), at(0, 4, line(letter, p.flame[2], 18)),
        line(letter, p.gold[2], 18), at(-1.5, -2, line(letter, p.gold[1], 13)),
    }, i % 2 * 4 - 2)
end))
