-- The chick walks by the keys and slides along hedges. The wasps follow a flow field towards it.

local levels = require("levels")

local rules = { TILE = 32 }

local HEDGE, SEED, CHICK, WASP = 1, -1, -2, -3
local LEGEND = { ["#"] = HEDGE, ["."] = SEED, C = CHICK, W = WASP }
rules.HEDGE, rules.SEED = HEDGE, SEED
local BODY = 16
-- Speeds are in units a tick.
local CHICK_SPEED, WASP_SPEED = 2.2, 1.0
-- What the player may choose before a level, by the name that the view sends.
local GIFTS = { boots = { speed = 1.3, lives = 1 }, helmet = { speed = 1, lives = 2 } }

---@alias Creature { x: number, y: number, dx: number, dy: number }

---@class Garden
---@field grid coinop.Grid
---@field chick Creature
---@field wasps Creature[]
---@field gift { speed: number, lives: integer }? Play waits until this is chosen.
---@field eaten integer
---@field seed_count integer
---@field stings integer
---@field safe_until integer

---@param grid coinop.Grid
---@param value integer
---@return Creature[]
local function creatures_at(grid, value)
    local creatures = {}
    for index, tile in ipairs(grid:find(value)) do
        local x, y = grid:centre(tile.column, tile.row)
        creatures[index] = { x = x, y = y, dx = 0, dy = 0 }
    end
    return creatures
end

---@param setup coinop.Setup
---@return Garden
function rules.start(setup)
    local grid = coinop.grid.parse(levels[setup.level].plan, LEGEND, rules.TILE)
    return {
        grid = grid,
        chick = creatures_at(grid, CHICK)[1],
        wasps = creatures_at(grid, WASP),
        eaten = 0,
        seed_count = #grid:find(SEED),
        stings = 0,
        safe_until = 0,
    }
end

---@param grid coinop.Grid
---@param creature Creature
---@param speed number
---@param x number
---@param y number
local function move(grid, creature, speed, x, y)
    local new_x, new_y = grid:slide(creature.x, creature.y, BODY, BODY, x * speed, y * speed)
    creature.dx, creature.dy = new_x - creature.x, new_y - creature.y
    creature.x, creature.y = new_x, new_y
end

---@param state Garden
---@param tick coinop.Tick
function rules.step(state, tick)
    -- A message is input like any other, so it may be anything. Looking it up checks it.
    state.gift = state.gift or GIFTS[tick.input.message or false]
    if not state.gift then
        return
    end
    local grid, chick = state.grid, state.chick
    move(grid, chick, CHICK_SPEED * state.gift.speed, tick.input.x, tick.input.y)
    local column, row = grid:tile_at(chick.x, chick.y)
    if grid:get(column, row) == SEED then
        grid:set(column, row, 0)
        state.eaten = state.eaten + 1
        coinop.emit("peck")
    end
    local flow = grid:flow({ { column, row } })
    for _, wasp in ipairs(state.wasps) do
        move(grid, wasp, WASP_SPEED, flow:steer(grid, wasp.x, wasp.y, BODY, BODY))
        if tick.now >= state.safe_until and coinop.distance(wasp.x, wasp.y, chick.x, chick.y) < BODY then
            state.stings, state.safe_until = state.stings + 1, tick.now + 120
            coinop.emit("sting")
        end
    end
end

---@param state Garden
---@return "won"|"lost"|nil
function rules.outcome(state)
    if state.gift and state.stings >= state.gift.lives then
        return "lost"
    end
    return state.eaten == state.seed_count and "won" or nil
end

-- Heads for the nearest seed, by a way that keeps clear of the wasps.
---@param state Garden
---@return table
function rules.bot(state)
    if not state.gift then
        return { message = "boots" }
    end
    local danger = coinop.copy(state.grid)
    for _, wasp in ipairs(state.wasps) do
        for _, ahead in ipairs({ 0, 20 }) do
            local column, row = danger:tile_at(wasp.x + wasp.dx * ahead, wasp.y + wasp.dy * ahead)
            danger:set(column, row, HEDGE)
        end
    end
    local goals = {}
    for index, tile in ipairs(danger:find(SEED)) do
        goals[index] = { tile.column, tile.row }
    end
    local x, y = danger:flow(goals):steer(state.grid, state.chick.x, state.chick.y, BODY, BODY)
    return { x = x, y = y }
end

return rules
