local shake = {}

function shake.tick(self, dt)
    local strength = math.max(0, self.shake.strength - 40 * dt)
    self.camera.offset = tenon.vec(strength, 0):rotated(math.random(360))
    self.shake = strength > 0 and { strength = strength } or nil
end

return shake
