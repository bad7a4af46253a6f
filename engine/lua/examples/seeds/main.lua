-- Seeds: peck up every seed in the garden before the wasps get you.
-- It shows several files, levels, a grid with a flow field, a sprite sheet and widgets.

local audio, camera, canvas = coinop.audio, coinop.camera, coinop.canvas
local hud, particles, ui = coinop.hud, coinop.particles, coinop.ui
local rules = require("rules")

local CHICK = coinop.image("assets/chick.png", {
    frame_width = 16,
    filter = "crisp",
    clips = { stand = { frames = { 1, 2 }, seconds = 0.4 }, walk = { frames = { 4, 5, 6, 7 } } },
})
local PECK = coinop.sound("assets/peck.wav")
local CAUGHT = coinop.sound("assets/caught.wav")
local TILE = rules.TILE
local DARK = 0x1f3a2a

---@type coinop.Game
local game = {
    name = "seeds",
    title = "Seeds",
    stick = true,
    levels = require("levels"),
    theme = { panel = DARK, accent = 0xffd95a },
    start = rules.start,
    step = rules.step,
    outcome = rules.outcome,
    bot = rules.bot,
}

---@param state Garden
---@return integer
function game.score(state)
    return state.eaten
end

---@param state Garden
---@param frame coinop.Frame
---@param view { is_facing_left: boolean? }
function game.update(state, frame, view)
    local chick = state.chick
    for _, event in ipairs(frame.events) do
        if event == "peck" then
            audio.play(PECK, { pitch = 1 + state.eaten / state.seed_count / 2 })
            particles.burst("sparkle", chick.x, chick.y, { scale = 0.5, count = 6 })
        else
            audio.play(CAUGHT)
            particles.burst("dust", chick.x, chick.y, { colour = 0xffd95a, count = 24, spread = { 0, math.pi } })
            camera.shake(0.9)
        end
    end
    if chick.dx ~= 0 then
        view.is_facing_left = chick.dx < 0
    end
    local columns, rows = state.grid:size()
    camera.set(columns * TILE / 2, rows * TILE / 2, { width = (columns + 1) * TILE, height = (rows + 3) * TILE })
end

---@param state Garden
---@param frame coinop.Frame
function game.ui(state, frame)
    if frame.phase == "playing" and not state.gift then
        ui.window("Take one", { modal = true, width = 480 }, function()
            if ui.button("Boots", { detail = "Run faster" }) then
                coinop.send("boots")
            end
            if ui.button("Helmet", { detail = "Survive one sting" }) then
                coinop.send("helmet")
            end
        end)
    end
end

---@param x number
---@param y number
---@param variety integer
local function draw_hedge(x, y, variety)
    canvas.depth(y)
    canvas.rect(x - 17, y - 10, 34, 30, "#00000030", { rounding = 9, blur = 5 })
    canvas.rect(x - 17, y - 16, 34, 31, 0x2f7a48, { rounding = 9, gradient = 0x1f5636 })
    canvas.rect(x - 17, y - 22, 34, 28, 0x5cb860, { rounding = 10, gradient = 0x47a058 })
    canvas.circle(x - 8 + variety % 5 * 4, y - 14 + variety % 3 * 6, 2.2, variety % 4 == 0 and 0xffd0e0 or 0x7fd078)
end

---@param wasp Creature
---@param time number
local function draw_wasp(wasp, time)
    local x, y, facing = wasp.x, wasp.y - 8 + 2 * math.sin(time * 9), wasp.dx < 0 and -1 or 1
    canvas.depth(wasp.y)
    canvas.ellipse(x, wasp.y + 8, 8, 3, "#00000040")
    canvas.ellipse(x - 2 * facing, y - 8, 5, 5 + 2 * math.sin(time * 60), "#ffffffb0")
    canvas.polygon({ x - 15 * facing, y + 1, x - 8 * facing, y - 3, x - 8 * facing, y + 4 }, 0x33241c)
    canvas.ellipse(x, y, 11, 8, 0x33241c)
    canvas.ellipse(x, y, 9.5, 6.5, 0xff9f2e)
    canvas.line(x - 4 * facing, y - 5, x - 4 * facing, y + 5, 2.5, 0x33241c)
    canvas.line(x + facing, y - 5.5, x + facing, y + 5.5, 2.5, 0x33241c)
    canvas.circle(x + 6 * facing, y - 1.5, 1.6, 0x33241c)
end

---@param state Garden
---@param frame coinop.Frame
---@param view { is_facing_left: boolean? }
function game.draw(state, frame, view)
    local grid, chick = state.grid, state.chick
    local columns, rows = grid:size()
    coinop.backdrop(0x35654a, DARK, 0.35)
    canvas.rect(8, 8, columns * TILE - 16, rows * TILE - 16, 0xe0c08a, { gradient = 0xc9a070 })
    for _, tile in ipairs(grid:find(rules.SEED)) do
        local x, y = grid:centre(tile.column, tile.row)
        canvas.ellipse(x, y + 1, 4, 5.5, 0x7a4a24)
        canvas.ellipse(x, y, 3, 4.5, 0xfff0b8)
    end
    canvas.sorted(function()
        for _, tile in ipairs(grid:find(rules.HEDGE)) do
            local x, y = grid:centre(tile.column, tile.row)
            draw_hedge(x, y, tile.column * 7 + tile.row * 13)
        end
        for _, wasp in ipairs(state.wasps) do
            draw_wasp(wasp, frame.time)
        end
        local x, y = chick.x - chick.dx * (1 - frame.blend), chick.y - chick.dy * (1 - frame.blend)
        canvas.depth(y)
        canvas.ellipse(x, y + 7, 9, 3.5, "#00000040")
        canvas.sprite(CHICK, x, y - 5, {
            clip = (chick.dx ~= 0 or chick.dy ~= 0) and "walk" or "stand",
            scale = 1.7,
            flip_x = view.is_facing_left,
            opacity = frame.ticks < state.safe_until and 0.55 or 1,
        })
    end)
    if frame.phase ~= "title" then
        local status = ("Seeds %d / %d"):format(state.eaten, state.seed_count)
        hud.text(status, frame.width / 2, 34, { size = 36, outline = DARK })
        hud.prompts({ { "move", "Walk" }, { "rewind", "Rewind" } })
    end
end

return game
