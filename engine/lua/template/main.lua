-- Template Game: catch the stars and dodge the rocks. Save this file while the game runs, and the
-- change shows at once.

local audio, camera, canvas = coinop.audio, coinop.camera, coinop.canvas
local hud, particles = coinop.hud, coinop.particles

local BASKET = coinop.image("assets/basket.png")
local STAR = coinop.image("assets/star.png")
local ROCK = coinop.image("assets/rock.png")
local CHIME = coinop.sound("assets/chime.wav")
local THUD = coinop.sound("assets/thud.wav")

-- The middle of the screen is 0, 0, and y grows downwards. Speeds are in units a tick.
local EDGE = 420
local BASKET_Y = 250
local BASKET_SPEED = 8
local STARS_TO_WIN = 25

---@type coinop.Game
local game = {
    name = "template-game",
    title = "Template Game",
    actions = { boost = { "Space", "PadSouth" } },
    theme = { panel = 0x221a3a, accent = 0xffd24a },
}

-- The rules. Everything that changes during play is in the state.

---@class State
---@field x number The basket's place.
---@field stars integer
---@field lives integer
---@field drops { x: number, y: number, speed: number, is_rock: boolean }[]

---@return State
function game.start()
    return { x = 0, stars = 0, lives = 3, drops = {} }
end

---@param state State
---@param tick coinop.Tick
function game.step(state, tick)
    local speed = tick.input.held.boost and BASKET_SPEED * 2 or BASKET_SPEED
    state.x = coinop.clamp(state.x + tick.input.x * speed, -EDGE, EDGE)

    if tick.now % 36 == 0 then
        table.insert(state.drops, {
            x = math.random(-EDGE, EDGE),
            y = -420,
            speed = 3 + math.random() * 2 + state.stars * 0.1,
            is_rock = math.random() < 0.3,
        })
    end

    -- The loop runs backwards, so that removing a drop skips no other.
    for index = #state.drops, 1, -1 do
        local drop = state.drops[index]
        drop.y = drop.y + drop.speed
        local is_caught = math.abs(drop.x - state.x) < 70 and math.abs(drop.y - BASKET_Y) < 30
        if is_caught and drop.is_rock then
            state.lives = state.lives - 1
        elseif is_caught then
            state.stars = state.stars + 1
        end
        if is_caught then
            coinop.emit(drop)
        end
        if is_caught or drop.y > 420 then
            table.remove(state.drops, index)
        end
    end
end

---@param state State
---@return integer
function game.score(state)
    return state.stars
end

---@param state State
---@return "won"|"lost"|nil
function game.outcome(state)
    if state.lives <= 0 then
        return "lost"
    elseif state.stars >= STARS_TO_WIN then
        return "won"
    end
end

-- A computer player, for `--bot` and the tests. It goes for the lowest star, and away from rocks.
---@param state State
---@return table
function game.bot(state)
    local goal
    for _, drop in ipairs(state.drops) do
        local distance = BASKET_Y - drop.y
        if drop.is_rock and math.abs(distance) < 90 and math.abs(drop.x - state.x) < 95 then
            return { x = drop.x < state.x and 1 or -1, boost = true }
        elseif not drop.is_rock and distance > 0 then
            goal = goal or drop.x
        end
    end
    return { x = goal and (goal - state.x) / 20 or 0 }
end

-- The view. It reads the state, and cannot change it.

---@param state State
---@param frame coinop.Frame
function game.update(state, frame)
    for _, drop in ipairs(frame.events) do
        if drop.is_rock then
            audio.play(THUD)
            particles.burst("explosion", drop.x, drop.y)
            camera.shake(0.8)
        else
            audio.play(CHIME, { pitch = 1 + state.stars * 0.02 })
            particles.burst("sparkle", drop.x, drop.y, { scale = 1.5 })
        end
    end
end

---@param time number
local function draw_night(time)
    coinop.backdrop(0x141a3c, 0x7a4a86, 0.3)
    for number = 1, 70 do
        local x, y = number * 397 % 1500 - 750, number * number * 53 % 560 - 370
        canvas.circle(x, y, 1 + number % 3 * 0.6, 0xffffff, { opacity = 0.5 + 0.3 * math.sin(time + number) })
    end
    canvas.circle(300, -200, 110, "#fff3c440", { blur = 110 })
    canvas.circle(300, -200, 48, 0xfff3c4, { gradient = 0xf0d9a0 })
    for hill = -3, 3 do
        canvas.circle(hill * 330 + 90, 470 + hill % 2 * 40, 300, 0x45306a)
    end
    for hill = -3, 3 do
        canvas.circle(hill * 420 - 100, 680 + hill % 2 * 20, 440, 0x2f2350)
    end
    canvas.rect(-2000, 294, 4000, 2000, 0x221a3a)
end

---@param state State
---@param frame coinop.Frame
function game.draw(state, frame)
    draw_night(frame.time)
    for _, drop in ipairs(state.drops) do
        -- `frame.blend` places things between two ticks, so that motion is smooth on any display.
        local y = drop.y - drop.speed * (1 - frame.blend)
        if not drop.is_rock then
            canvas.circle(drop.x, y, 40, "#ffd24a50", { blur = 40 })
        end
        canvas.sprite(drop.is_rock and ROCK or STAR, drop.x, y, { scale = 0.5, rotation = drop.x + y * 0.01 })
    end
    local x = coinop.lerp(frame.previous.x, state.x, frame.blend)
    local lean = (state.x - frame.previous.x) * 0.012
    canvas.sprite(BASKET, x, BASKET_Y + 14, { scale = 0.5, rotation = lean })

    if frame.phase ~= "title" then
        local status = ("Stars %d / %d · Lives %d"):format(state.stars, STARS_TO_WIN, state.lives)
        hud.text(status, frame.width / 2, 36, { size = 36, outline = 0x221a3a })
        hud.prompts({ { "move", "Move" }, { "boost", "Boost" }, { "rewind", "Rewind" } })
    end
end

return game
