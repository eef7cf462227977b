function love.conf(settings)
    settings.window.width, settings.window.height = 1280, 720
    for _, unused in ipairs({ "audio", "sound", "physics", "video", "joystick", "touch", "thread" }) do
        settings.modules[unused] = false
    end
end
