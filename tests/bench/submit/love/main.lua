-- The peer that workload.h describes. Its arguments are the game's folder and the number of images.

---@param path string
---@return string
local function read_all(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

---@param arguments string[]
function love.load(arguments)
    local folder, image_count = arguments[1], tonumber(arguments[2])
    local images, lefts, tops = {}, {}, {}
    for i = 0, image_count - 1 do
        local name = i .. ".png"
        images[i] = love.graphics.newImage(love.filesystem.newFileData(read_all(folder .. "/" .. name), name))
    end
    for left, top in read_all(folder .. "/../spots"):gmatch("(%S+) (%S+)") do
        lefts[#lefts + 1], tops[#tops + 1] = tonumber(left), tonumber(top)
    end

    local canvas, draw = love.graphics.newCanvas(), love.graphics.draw
    for order in function() return io.read(1) end do
        love.graphics.setCanvas(canvas)
        love.graphics.clear(0, 0, 0, 1)
        for i = 1, #lefts do draw(images[(i - 1) % image_count], lefts[i], tops[i]) end
        love.graphics.setCanvas()
        io.write(order == "r" and canvas:newImageData():getString() or ".")
        io.flush()
    end
    love.event.quit()
end
