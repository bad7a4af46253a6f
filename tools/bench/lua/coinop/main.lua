-- 2,000 sprites that move and bounce. ../love/main.lua does the same in LÖVE.

local DOT = coinop.speck("disc")
local canvas = coinop.canvas

---@type coinop.Game
local game = { name = "bounce" }

---@alias Bouncers { x: number, y: number, vx: number, vy: number }[]

---@return Bouncers
function game.start()
    local entities = {}
    for index = 1, 2000 do
        local x, y = math.random(-480, 480) + 0.5, math.random(-360, 360) + 0.5
        entities[index] = { x = x, y = y, vx = math.random() * 4 - 2, vy = math.random() * 4 - 2 }
    end
    return entities
end

---@param entities Bouncers
function game.step(entities)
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

---@param entities Bouncers
function game.draw(entities)
    for _, entity in ipairs(entities) do
        canvas.sprite(DOT, entity.x, entity.y, { width = 8 })
    end
end

return game
