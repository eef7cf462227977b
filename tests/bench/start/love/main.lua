function love.draw()
    love.graphics.rectangle("fill", 0, 0, 64, 64)
    love.event.quit()
end
