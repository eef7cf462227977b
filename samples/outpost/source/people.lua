-- The hero, the settlers and the dead.
local p, puppet, svg = require("palette"), require("puppet"), require("svg")
local at, fill, limb, line, solid = svg.at, svg.fill, svg.limb, svg.line, svg.solid
local box, oval = svg.box, svg.oval

local hero = {
    skin = p.skin, coat = p.teal, legs = p.slate, arms = "none",
    front = puppet.belt .. line("M-7 -20L9 -7", p.leather[1], 3),
    back = solid(box(-18, -20, 11, 16, 4), p.wood, 2) .. solid(oval(-13, -22, 5, 4), p.canvas, 2),
    head = fill("M-13 -6h12q-3 5 -7 5l-1 6q-4 -1 -4 -5z", p.leather[1]) .. puppet.face
        .. solid("M-10 10q10 5 20 0l1 3q-4 4 -7 8q-8 -3 -15 -8z", p.red, 2)
        .. at(0, -7, {
            solid("M-21 -3q6 3 21 0q15 2 21 -2q0 7 -21 7q-19 1 -21 -5z", p.wood, 1.5),
            solid("M-11 -2l2 -11q4 -3 9 0q5 -3 9 0l2 11q-11 3 -22 0z", p.timber, 3,
                line("M-12 -3q12 3 24 0", p.red[2], 4)),
        }, -5),
}

local lantern = line("M0 0v6") .. solid(box(-4, 7, 8, 10, 2), p.gold, 1.5, fill(oval(0, 12, 2, 3), p.white))
    .. limb("M-4 7h8", p.iron[2], 1)

local settler = {
    skin = p.skin, coat = p.red, legs = p.leather, held = lantern,
    front = fill("M-2 -19h9l3 20q-7 2 -15 0z", p.canvas[1]) .. line("M-12 -9h24", p.canvas[2], 2),
    behind = solid(oval(-8, -15, 7), { p.white, p.stone[1] }, 2),
    head = puppet.face .. solid("M-13 5q-4 -19 12 -19q15 0 15 12q-7 -1 -10 -6q-3 6 -11 7q0 5 -6 6z",
        { p.white, p.stone[1] }, 1.5),
}

local function dead_face(eye)
    return solid(oval(-0.5, 0, 3.6), eye, 0) .. solid(oval(9, 0.5, 2.2), eye, 0)
        .. fill(oval(0.5, 0.3, 1.2) .. oval(9.4, 0.6, 0.9), p.ink)
        .. fill("M-2 7q6 -3 12 -1l-1 4q-5 -1 -10 1z", p.ink)
        .. fill("M1 6h2v2.5h-2zM6 5.5h2v2.5h-2z", p.white)
end

local function rags(skin)
    return fill("M-12 4l3 -7l3 5l4 -7l3 7l4 -4l3 4l4 -6v10z" .. oval(3, -12, 2.5, 2), skin[2])
end

local zombie = {
    skin = p.rot, coat = p.plum, legs = p.slate, arms = "reach", lean = 6, front = rags(p.rot),
    head = dead_face(p.white) .. line("M-10 -3l5 -5M-10 -7l4 4", p.ink, 1.1)
        .. solid("M-3 -11q1 -5 6 -4q6 -1 7 6q-6 3 -13 -2z", { "#f08fa0", p.red[1] }, 1.5),
}

local runner = {
    skin = p.pallor, coat = p.flame, legs = p.leather, arms = "reach", lean = 22, size = 0.88, girth = 0.8,
    front = rags(p.pallor),
    behind = solid("M4 -12l-12 -7l1 4l-13 -3l4 6l-8 3l8 3l-5 7l12 1z", p.slate, 2),
    head = dead_face(p.red[1])
        .. solid("M-13 0q-1 -14 13 -14q10 0 12 8l-6 -2l-2 3l-5 -3l-4 4l-3 -2z", p.slate, 1),
}

local brute = {
    skin = { p.moss[1], p.grass[2] }, coat = p.blue, legs = p.blue, arms = "reach", lean = 8, size = 1.45,
    girth = 1.5,
    front = fill(box(-14, -24, 28, 14), p.moss[1]) .. line("M-3 -22v13M7 -22v13", p.blue[2], 2.5)
        .. fill(box(-1, -7, 6, 5), p.canvas[2]),
    head = dead_face(p.gold[1]) .. solid("M-3 11l1 -6l2.5 6zM8 10l2 -6l1.5 5z", p.white, 0)
        .. at(-1, -5, solid("M-14 0l3 -13h21l4 13z", p.iron, 4, line("M-14 -3h28", p.iron[2], 1.5)), -9),
}

for name, costume in pairs({ hero = hero, settler = settler, zombie = zombie, runner = runner }) do
    svg.save("../sprites/" .. name .. ".png", puppet.cell, puppet.frames(costume))
end
svg.save("../sprites/brute.png", { 152, 144, 76, 120 }, puppet.frames(brute))

-- A gun turns about the middle of its picture, which is its holder's chest.
local function gun(name, barrel)
    local hands = solid(oval(5, 3, 3.2), p.skin, 1) .. solid(oval(18, 3, 3.2), p.skin, 1)
    local stock = solid("M-7 -1l14 -1h15v4h-14l-14 5z", p.wood, 1)
    svg.save("../sprites/" .. name .. ".png", { 88, 28 }, barrel .. stock .. hands)
end
gun("rifle", limb("M8 -2h28", p.iron[1], 2.5) .. line("M34 -4v-2", p.ink, 2))
gun("scattergun", solid("M8 -4h16q6 0 10 -4v13q-4 -4 -10 -4h-16z", p.gold, 1.5))
gun("repeater", solid(box(8, -5, 28, 6), p.iron, 1.5, line("M24 -3v2M28 -3v2M32 -3v2"))
    .. solid(oval(12, 5, 5), p.gold, 1.5))
