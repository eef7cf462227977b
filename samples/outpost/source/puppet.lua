-- The one body that all the people share, living or not. It faces right, with its feet at (0, 0).
local p, svg = require("palette"), require("svg")
local at, fill, limb, line, oval, solid = svg.at, svg.fill, svg.limb, svg.line, svg.oval, svg.solid

local puppet = {}

---@class Costume
---@field skin string[]
---@field coat string[]
---@field legs string[]
---@field head string The face and what is worn with it, about the middle of the head.
---@field behind? string What hangs behind the head.
---@field front? string Marks on the coat.
---@field back? string What is carried on the back.
---@field held? string What the far hand holds.
---@field arms? "reach"|"none" By default they swing.
---@field lean? number Degrees forward.
---@field size? number
---@field girth? number

local function leg(costume, hip, phase, stride)
    local x, y = hip + math.cos(phase) * 8 * stride, -3 - math.max(0, -math.sin(phase)) * 6 * stride
    return limb(svg.format("M$ -15L$ $", hip, x, y), costume.legs[hip > 0 and 2 or 1], 6)
        .. at(x, y, solid("M-3.5 -2h6q4 1 4 5h-10z", p.leather, 1), -math.cos(phase) * 18 * stride)
end

local function arm(costume, shoulder, swing, held)
    if costume.arms == "none" then return "" end
    local reach = costume.arms == "reach"
    local length = reach and 16 or 11
    local degrees = reach and -82 + swing * 10 or swing * 35 - (held and 40 or shoulder)
    return at(shoulder, -16, {
        limb("M0 0v" .. length, reach and costume.skin[2] or costume.coat[2], 5),
        limb("M0 0v4", costume.coat[shoulder > 0 and 2 or 1], 6),
        at(0, length, held or "", -degrees),
        solid(oval(0, length + 1, 3.2), costume.skin, 1),
    }, degrees)
end

---@param costume Costume
---@param cycle number From 0 to 1.
---@param stride number 0 standing, 1 walking.
local function pose(costume, cycle, stride)
    local phase, girth = cycle * 2 * math.pi, costume.girth or 1
    local bob = stride > 0 and -math.abs(math.sin(phase)) * 3 or math.sin(phase) * 0.9
    local swing = math.cos(phase) * math.max(stride, 0.12)
    local lean = (costume.lean or 0) + 4 * stride + (costume.arms == "reach" and swing * 4 or 0)
    local function with_head(drawing) return at(1, -32 + bob * 0.35, drawing, -lean * 0.6) end
    return at(0, 0, {
        leg(costume, 4, phase + math.pi, stride),
        leg(costume, -4, phase, stride),
        at(0, -14 + bob, {
            costume.back or "",
            with_head(costume.behind or ""),
            arm(costume, 8 * girth, -swing, costume.held),
            at(0, 0, solid("M-8 -21h16q3 9 3.5 22q-11.5 4 -23 0q0.5 -13 3.5 -22z", costume.coat, 4,
                costume.front),
                0, girth, 1),
            with_head(solid(svg.box(-13, -12, 26, 24, 11), costume.skin, 2.5) .. costume.head),
            arm(costume, (costume.arms == "reach" and -4 or -8) * girth, swing),
        }, lean),
    }, 0, costume.size)
end

local FALL = { -18, -48, -90, -80, -90 }

---Four frames of standing, eight of walking, and five of toppling backwards.
---@param costume Costume
function puppet.frames(costume)
    local size = costume.size or 1
    local shadow = svg.shadow(16 * size * (costume.girth or 1), 6 * size)
    return svg.frames(17, function(i)
        if i <= 4 then return shadow .. pose(costume, i / 4, 0) end
        if i <= 12 then return shadow .. pose(costume, (i - 5) / 8, 1) end
        local degrees = FALL[i - 12]
        return at(-degrees / 4 * size, degrees / 10, pose(costume, 0.1, 1), degrees)
    end)
end

puppet.cell = { 104, 96, 52, 80 }

puppet.face = fill(oval(0, 2, 1.7, 2.6) .. oval(8, 2, 1.7, 2.6), p.ink)
    .. fill(oval(-4, 6.5, 2.6, 1.6), p.red[1], 0.4) .. line("M2.5 7.5q2 1.5 4 0", p.ink, 1.2)

puppet.belt = fill(svg.box(-14, -7, 28, 4), p.leather[2]) .. fill(svg.box(1, -7.5, 5, 5), p.gold[1])

return puppet
