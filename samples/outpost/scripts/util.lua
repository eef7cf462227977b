-- What several scripts share.
local util = {}

---@param entity Entity
---@return Vec
function util.place(entity) return entity.transform.position:copy() end

---@param id string A definition.
---@param position Vec
---@param rotation? number
---@return Entity
function util.spawn(id, position, rotation)
    return tenon.spawn(id, { transform = { position = position, rotation = rotation } })
end

---Plays a sound from an entity, never quite the same twice. In a din, a player's own come first.
---@param entity Entity
---@param file string?
---@param options { volume: number, bus: string?, priority: integer? }
function util.sound(entity, file, options)
    if not file then return end
    options.pitch = (entity.health and entity.health.pitch or 1) * (0.92 + 0.16 * math.random())
    options.priority = entity.player and 1 or options.priority
    tenon.play_sound_at(file, util.place(entity), options)
end

---@param color string "#rrggbb", with or without an alpha.
---@param opacity number Held to between 0 and 1.
---@return string
function util.faded(color, opacity)
    return ("%s%02x"):format(color:sub(1, 7), math.floor(255 * math.max(0, math.min(1, opacity))))
end

---Counts a timer in a script's state down, and says whether it has run out.
---@param state table
---@param timer string
---@param dt number
---@return boolean
function util.elapsed(state, timer, dt)
    state[timer] = math.max(0, (state[timer] or 0) - dt)
    return state[timer] == 0
end

---@param strength number
function util.shake(strength)
    for _, camera in ipairs(tenon.entities("camera")) do camera.shake = { strength = strength } end
end

---The player's best night so far. Its file is the player's to edit, so it may hold anything.
---@return { waves: integer, health: integer }?
function util.best()
    local best = tenon.kept("best")
    local sound = type(best) == "table" and type(best.waves) == "number" and type(best.health) == "number"
    return sound and best or nil
end

return util
