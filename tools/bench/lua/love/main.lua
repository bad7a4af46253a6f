-- 2,000 sprites that move and bounce, as in ../coinop/main.lua. With the argument `measure`, it prints the median
-- milliseconds of CPU time that a frame takes up to its last draw call.

local WARM_UP_FRAMES, FRAMES = 120, 600
local entities, times = {}, {}
local dot, is_measuring, started

---@param arguments string[]
function love.load(arguments)
    is_measuring = arguments[1] == "measure"
    love.graphics.setBackgroundColor(0.1, 0.1, 0.2)
    local pixels = love.image.newImageData(8, 8)
    pixels:mapPixel(function(x, y)
        return 1, 1, 1, (x - 3.5) ^ 2 + (y - 3.5) ^ 2 < 16 and 1 or 0
    end)
    dot = love.graphics.newImage(pixels)
    for index = 1, 2000 do
        local x, y = math.random(-480, 480) + 0.5, math.random(-360, 360) + 0.5
        entities[index] = { x = x, y = y, vx = math.random() * 4 - 2, vy = math.random() * 4 - 2 }
    end
end

function love.update()
    started = love.timer.getTime()
    for _, entity in ipairs(entities) do
        entity.x, entity.y = entity.x + entity.vx, entity.y + entity.vy
        if entity.x < -480 or entity.x > 480 then
            entity.vx = -entity.vx
        end
        if entity.y < -360 or entity.y > 360 then
            entity.vy = -entity.vy
        end
    end
end

function love.draw()
    for _, entity in ipairs(entities) do
        love.graphics.draw(dot, entity.x + 640, entity.y + 360, 0, 1, 1, 4, 4)
    end
    table.insert(times, love.timer.getTime() - started)
    if is_measuring and #times == WARM_UP_FRAMES + FRAMES then
        local measured = {}
        for index = 1, FRAMES do
            measured[index] = times[WARM_UP_FRAMES + index]
        end
        table.sort(measured)
        print(measured[FRAMES / 2] * 1000)
        love.event.quit()
    end
end
