-- A few words for drawing in the game's style: flat colours, shade to the lower right, an ink outline.
-- Shapes are SVG path data, and drawings are SVG text.
local palette = require("palette")

local svg = {}
local last_id = 0

---@alias Material string|string[] A colour, or a pair from the palette.

---Fills each $ with the next argument.
---@param template string
---@return string
function svg.format(template, ...)
    local values, used = { ... }, 0
    return (template:gsub("%$", function()
        used = used + 1
        local value = values[used]
        return math.type(value) == "float" and ("%.2f"):format(value) or value
    end))
end
local format = svg.format

local function new_id()
    last_id = last_id + 1
    return "i" .. last_id
end

function svg.oval(x, y, rx, ry)
    ry = ry or rx
    return format("M$ $a$ $ 0 1 0 $ 0a$ $ 0 1 0 $ 0z", x - rx, y, rx, ry, 2 * rx, rx, ry, -2 * rx)
end

function svg.box(x, y, width, height, r)
    r = r or 1
    local w, h = width - 2 * r, height - 2 * r
    return format("M$ $h$q$ 0 $ $v$q0 $ $ $h$q$ 0 $ $v$q0 $ $ $z",
        x + r, y, w, r, r, r, h, r, -r, r, -w, -r, -r, -r, -h, -r, r, -r)
end

---An oval with a wandering edge.
function svg.blob(x, y, rx, ry, corners, roughness)
    local points, path = {}, {}
    for i = 1, corners do
        local angle, reach = 2 * math.pi * i / corners, 1 + roughness * (math.random() * 2 - 1)
        points[i] = { x + math.cos(angle) * rx * reach, y + math.sin(angle) * ry * reach }
    end
    for i = 0, corners do
        local a, b = points[(i - 1) % corners + 1], points[i % corners + 1]
        local middle = format("$ $", (a[1] + b[1]) / 2, (a[2] + b[2]) / 2)
        path[i + 1] = i == 0 and "M" .. middle or format("Q$ $ $", a[1], a[2], middle)
    end
    return table.concat(path) .. "z"
end

function svg.star(x, y, outer, inner, points)
    local path = {}
    for i = 1, 2 * points do
        local angle, reach = math.pi * i / points, i % 2 == 0 and outer or inner
        path[i] = format("$ $", x + math.cos(angle) * reach, y + math.sin(angle) * reach)
    end
    return "M" .. table.concat(path, "L") .. "z"
end

function svg.fill(shape, color, opacity)
    return format('<path d="$" fill="$" opacity="$"/>', shape, color, opacity or 1)
end

function svg.line(shape, color, width, opacity)
    return format('<path d="$" fill="none" stroke="$" stroke-width="$" opacity="$"/>',
        shape, color or palette.ink, width or 1.5, opacity or 1)
end

function svg.clip(shape, drawing)
    local id = new_id()
    return format('<clipPath id="$"><path d="$"/></clipPath><g clip-path="url(#$)">$</g>', id, shape, id,
        drawing)
end

---An outlined, shaded shape.
---@param shape string
---@param material Material
---@param depth? number How far the shade reaches in.
---@param marks? string A drawing on its surface.
function svg.solid(shape, material, depth, marks)
    local light, shade = material[1] or material, material[2] or material
    depth = depth or 3
    local face = svg.at(-depth, -depth * 0.7, svg.fill(shape, light)) .. (marks or "")
    return svg.line(shape, palette.ink, 3.6) .. svg.fill(shape, shade) .. svg.clip(shape, face)
end

---An outlined stroke: an arm, a pole, a rope.
function svg.limb(shape, color, width)
    return svg.line(shape, palette.ink, width + 3.6) .. svg.line(shape, color, width)
end

function svg.shadow(rx, ry, x, y) return svg.fill(svg.oval(x or 0, y or 0, rx, ry), palette.night, 0.3) end

---An oval of colour that fades to its edge.
function svg.glow(x, y, rx, ry, color, opacity)
    local id, stops = new_id(), {}
    for i = 0, 8 do
        local strength = opacity * (1 + math.cos(math.pi * i / 8)) / 2
        stops[i + 1] = format('<stop offset="$" stop-color="$" stop-opacity="$"/>', i / 8, color, strength)
    end
    return format('<radialGradient id="$">$</radialGradient>', id, table.concat(stops))
        .. svg.fill(svg.oval(x, y, rx, ry), "url(#" .. id .. ")")
end

---Moves a drawing, having scaled and turned it about its origin.
---@param drawing string|string[]
function svg.at(x, y, drawing, degrees, scale_x, scale_y)
    return format('<g transform="translate($ $) rotate($) scale($ $)">$</g>', x, y, degrees or 0,
        scale_x or 1, scale_y or scale_x or 1, type(drawing) == "table" and table.concat(drawing) or drawing)
end

function svg.fade(opacity, drawing) return format('<g opacity="$">$</g>', opacity, drawing) end

---A list of drawings. `draw` gets a number from 1, and how far along that is, from 0 up to 1.
function svg.frames(count, draw)
    local frames = {}
    for i = 1, count do frames[i] = draw(i, (i - 1) / count) end
    return frames
end

---The same drawings, one on top of another.
function svg.times(count, draw) return table.concat(svg.frames(count, draw)) end

function svg.between(low, high) return low + (high - low) * math.random() end

---Writes a PNG of frames side by side.
---@param file string
---@param cell number[] A frame's width and height, and where in it (0, 0) lies: by default, the middle.
---@param frames string|string[]
---@param options? string For ImageMagick.
function svg.save(file, cell, frames, options)
    frames = type(frames) == "table" and frames or { frames }
    local width, height = cell[1], cell[2]
    local left, top = cell[3] or width / 2, cell[4] or height / 2
    local command = format("rsvg-convert | convert - -strip -quality 90 $ $", options or "", file)
    local pipe = assert(io.popen(command, "w"))
    pipe:write(format('<svg xmlns="http://www.w3.org/2000/svg" width="$" height="$"', width * #frames,
        height),
        ' stroke-linecap="round" stroke-linejoin="round">')
    for i, frame in ipairs(frames) do
        pipe:write(svg.at((i - 1) * width + left, top,
            svg.clip(svg.box(-left, -top, width, height, 0), frame)))
    end
    pipe:write("</svg>")
    assert(pipe:close())
    math.randomseed(1) -- So that a change to one picture leaves the next as it was.
end

math.randomseed(1)
return svg
