-- Puck: air hockey for two, at one keyboard or online. Alone, you play the computer.
-- It shows two players' input, physics, and a bot that the rules use too.

local audio, camera, canvas = coinop.audio, coinop.camera, coinop.canvas
local hud, particles = coinop.hud, coinop.particles

local KNOCK = coinop.sound("assets/knock.wav")
local GOAL = coinop.sound("assets/goal.wav")

-- These are half of the table's length, of its width and of a goal's width.
local LENGTH, WIDTH, MOUTH = 430, 250, 95
local MALLET_RADIUS, PUCK_RADIUS = 38, 22
-- Speeds are in units a second.
local MALLET_SPEED, MAX_PUCK_SPEED = 540, 1200
local GOALS_TO_WIN = 5
local COLOURS = { 0xff5d8f, 0x4dd8ff }
-- The sign of x in each player's half.
local SIDES = { -1, 1 }

---@type coinop.Game
local game = { name = "puck", title = "Puck", players = 2, stick = true, theme = { panel = 0x10183a, accent = 0x4dd8ff } }

---@class Match
---@field world coinop.Physics
---@field puck integer
---@field mallets integer[]
---@field goals integer[]

---@return Match
function game.start()
    local world = coinop.physics.new(0, 0)
    for _, y in ipairs(SIDES) do
        local back, corner = LENGTH + 80, 60
        local rail = {
            -back, y * MOUTH, -LENGTH, y * MOUTH, -LENGTH, y * (WIDTH - corner), corner - LENGTH, y * WIDTH,
            LENGTH - corner, y * WIDTH, LENGTH, y * (WIDTH - corner), LENGTH, y * MOUTH, back, y * MOUTH,
        }
        world:add({ kind = "fixed" }, { { polyline = rail, bounce = 0.9, friction = 0 } })
    end
    local mallets = {}
    for player, side in ipairs(SIDES) do
        local body = { x = side * 320, mass = 20, can_rotate = false, bullet = true }
        mallets[player] = world:add(body, { { radius = MALLET_RADIUS, bounce = 0.6, friction = 0 } })
    end
    local body = { tag = "puck", x = -110, y = math.random(-60, 60), mass = 1, damping = 0.25, bullet = true }
    local puck = world:add(body, { { radius = PUCK_RADIUS, bounce = 0.95, friction = 0 } })
    return { world = world, puck = puck, mallets = mallets, goals = { 0, 0 } }
end

-- Gets behind the puck and strikes it, or guards the goal while it is in the other half.
---@param state Match
---@param player integer
---@return { x: number, y: number }
local function computer_move(state, player)
    local side = SIDES[player]
    local puck, mallet = state.world:get(state.puck), state.world:get(state.mallets[player])
    local x, y = side * (LENGTH - 90), puck.y * 0.3
    if puck.x * side > -PUCK_RADIUS then
        local is_behind = (mallet.x - puck.x) * side > 8
        x, y = is_behind and puck.x or puck.x + side * 70, is_behind and puck.y or puck.y * 0.6
    end
    local distance = math.max(coinop.distance(mallet.x, mallet.y, x, y), 30)
    return { x = (x - mallet.x) / distance, y = (y - mallet.y) / distance }
end
game.bot = computer_move

---@param state Match
---@param player integer
---@param input { x: number, y: number }|coinop.Input
local function steer(state, player, input)
    local side, mallet = SIDES[player], state.world:get(state.mallets[player])
    state.world:set(mallet.id, {
        x = side * coinop.clamp(mallet.x * side, MALLET_RADIUS, LENGTH - MALLET_RADIUS),
        vx = coinop.lerp(mallet.vx, input.x * MALLET_SPEED, 0.3),
        vy = coinop.lerp(mallet.vy, input.y * MALLET_SPEED, 0.3),
    })
end

---@param state Match
---@param tick coinop.Tick
function game.step(state, tick)
    steer(state, 1, tick.inputs[1])
    steer(state, 2, tick.inputs[2] or computer_move(state, 2))
    state.world:step()
    for _, contact in ipairs(state.world:began()) do
        if contact.tag == "puck" then
            coinop.emit({ x = contact.x, y = contact.y })
        end
    end

    local puck = state.world:get(state.puck)
    local slowing = math.min(1, MAX_PUCK_SPEED / coinop.distance(0, 0, puck.vx, puck.vy))
    state.world:set(puck.id, { vx = puck.vx * slowing, vy = puck.vy * slowing })
    local is_out = math.abs(puck.x) > LENGTH + PUCK_RADIUS or math.abs(puck.y) > WIDTH + PUCK_RADIUS
    if is_out and math.abs(puck.y) < MOUTH then
        local scorer = puck.x > 0 and 1 or 2
        state.goals[scorer] = state.goals[scorer] + 1
        coinop.emit({ scorer = scorer, x = puck.x, y = puck.y })
    end
    if is_out then
        state.world:set(puck.id, { x = puck.x > 0 and 110 or -110, y = math.random(-60, 60), vx = 0, vy = 0 })
    end
end

---@param state Match
---@return integer
function game.score(state)
    return state.goals[1] - state.goals[2]
end

---@param state Match
---@return "won"|"lost"|nil
function game.outcome(state)
    return state.goals[1] == GOALS_TO_WIN and "won" or state.goals[2] == GOALS_TO_WIN and "lost" or nil
end

---@param state Match
---@return string
function game.summary(state)
    return ("Left %d · Right %d"):format(state.goals[1], state.goals[2])
end

---@param state Match
---@param frame coinop.Frame
function game.update(state, frame)
    for _, event in ipairs(frame.events) do
        if event.scorer then
            audio.play(GOAL)
            particles.burst("fireworks", event.x, event.y, { colour = COLOURS[event.scorer], gravity = 0, scale = 1.6 })
            camera.shake(0.8)
        else
            audio.play(KNOCK, { pan = event.x / LENGTH, pitch = 0.9 + math.random() * 0.2 })
            particles.burst("sparkle", event.x, event.y, { count = 6, gravity = 0 })
        end
    end
    local puck = state.world:get(state.puck)
    local trail = { count = 90, speed = { 0, 0 }, size = { 1.1, 0.3 }, life = { 0.2, 0.3 }, colour = "#ffe9a050" }
    particles.stream("explosion", puck.x, puck.y, trail)
end

---@param goals integer[]
local function draw_table(goals)
    coinop.backdrop(0x0b1028, 0x1c1440, 0.4)
    canvas.rect(-LENGTH - 24, -WIDTH - 24, 2 * LENGTH + 48, 2 * WIDTH + 48, "#7a6cff70", { rounding = 110, blur = 50 })
    canvas.rect(-LENGTH - 14, -WIDTH - 14, 2 * LENGTH + 28, 2 * WIDTH + 28, 0xb9b4ff, { rounding = 104, gradient = 0x6a62d8 })
    canvas.rect(-LENGTH, -WIDTH, 2 * LENGTH, 2 * WIDTH, 0x1d2a5e, { rounding = 90, gradient = 0x141c44 })
    canvas.line(0, -WIDTH + 4, 0, WIDTH - 4, 4, "#ffffff30")
    canvas.circle(0, 0, 80, "#ffffff30", { stroke = 4 })
    for player, side in ipairs(SIDES) do
        local colour, facing = COLOURS[player], side < 0 and 0 or math.pi
        canvas.arc(side * LENGTH, 0, MOUTH + 30, facing - math.pi / 2, facing + math.pi / 2, coinop.fade(colour, 0.16))
        canvas.line(side * (LENGTH + 7), -MOUTH, side * (LENGTH + 7), MOUTH, 18, colour)
        canvas.text(goals[player], side * 190, 0, { size = 220, bold = true, colour = colour, opacity = 0.22 })
    end
end

---@param state Match
---@param frame coinop.Frame
function game.draw(state, frame)
    ---@param id integer
    ---@param radius number
    ---@param colour coinop.Colour
    local function draw_disc(id, radius, colour)
        local before, now = frame.previous.world:get(id), state.world:get(id)
        local x, y = coinop.lerp(before.x, now.x, frame.blend), coinop.lerp(before.y, now.y, frame.blend)
        canvas.circle(x, y + 7, radius + 4, "#00000080", { blur = 12 })
        canvas.circle(x, y, radius, colour, { gradient = coinop.mix(colour, 0x000000, 0.35) })
        canvas.circle(x, y, radius * 0.72, "#00000040", { stroke = 3 })
        canvas.circle(x, y - 2, radius * 0.42, 0xffffff, { gradient = colour })
    end
    draw_table(state.goals)
    particles.draw()
    draw_disc(state.puck, PUCK_RADIUS, 0xffe9a0)
    for player, id in ipairs(state.mallets) do
        draw_disc(id, MALLET_RADIUS, COLOURS[player])
    end
    if frame.phase ~= "title" then
        hud.text("First to " .. GOALS_TO_WIN, frame.width / 2, 40, { size = 32 })
        hud.prompts({ { "move", "Move" } })
    end
end

return game
