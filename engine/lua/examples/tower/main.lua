-- Tower: drop each sliding slab on the one below. Whatever hangs over is cut off.
-- It shows 3D, a one-button game, a view that keeps its own values, and a saved record.

local audio, camera, hud = coinop.audio, coinop.camera, coinop.hud
local particles, world = coinop.particles, coinop.world

local CUBE = coinop.mesh.box(1, 1, 1, 0.03, { roughness = 0.6 })
local LAND = coinop.sound("assets/land.wav")
local PERFECT = coinop.sound("assets/perfect.wav")

local THICKNESS = 0.4
-- A slab slides this far to each side of the tower's middle.
local REACH = 4
-- A drop that is off by less than this counts as exact.
local TOLERANCE = 0.12
local PALETTE = { 0xff8a7a, 0xffc46b, 0x9be08a, 0x62d0d8, 0x8f9bff, 0xe58ae0 }

---@type coinop.Game
local game = {
    name = "tower",
    title = "Tower",
    actions = { drop = { "Space", "MouseLeft", "PadSouth" } },
    theme = { panel = 0x2a2350, accent = 0xffc46b },
}

-- Each list of two is along x and then along z.
---@alias Slab { floor: integer, centre: number[], size: number[] }
---@alias Stack { slabs: Slab[], moving: Slab, direction: integer, streak: integer, has_missed: boolean? }

---@param below Slab
---@return Slab
local function slab_above(below)
    local slab = coinop.copy(below)
    slab.floor = below.floor + 1
    slab.centre[slab.floor % 2 + 1] = -REACH
    return slab
end

---@return Stack
function game.start()
    local base = { floor = 0, centre = { 0, 0 }, size = { 3, 3 } }
    return { slabs = { base }, moving = slab_above(base), direction = 1, streak = 0 }
end

---@param state Stack
---@param axis integer
local function drop(state, axis)
    local slab, below = state.moving, state.slabs[#state.slabs]
    local offset = slab.centre[axis] - below.centre[axis]
    if math.abs(offset) >= slab.size[axis] then
        state.has_missed = true
        coinop.emit({ offcut = slab })
        return
    elseif math.abs(offset) < TOLERANCE then
        slab.centre[axis] = below.centre[axis]
        state.streak = state.streak + 1
        coinop.emit({ exact = slab })
    else
        local offcut = coinop.copy(slab)
        slab.size[axis] = slab.size[axis] - math.abs(offset)
        slab.centre[axis] = below.centre[axis] + offset / 2
        offcut.size[axis] = math.abs(offset)
        offcut.centre[axis] = slab.centre[axis] + (offset > 0 and 1 or -1) * below.size[axis] / 2
        state.streak = 0
        coinop.emit({ offcut = offcut })
    end
    table.insert(state.slabs, slab)
    state.moving, state.direction = slab_above(slab), 1
    coinop.save.set("tallest", math.max(slab.floor, coinop.save.get("tallest") or 0))
end

---@param state Stack
---@param tick coinop.Tick
function game.step(state, tick)
    local slab = state.moving
    local axis = slab.floor % 2 + 1
    if tick.input.pressed.drop then
        return drop(state, axis)
    end
    slab.centre[axis] = slab.centre[axis] + state.direction * (0.06 + 0.004 * slab.floor)
    if slab.centre[axis] * state.direction > REACH then
        state.direction = -state.direction
    end
end

---@param state Stack
---@return integer
function game.score(state)
    return #state.slabs - 1
end

---@param state Stack
---@return "lost"|nil
function game.outcome(state)
    return state.has_missed and "lost" or nil
end

-- The bot aims a little off, so that its tower ends too.
---@param state Stack
---@param memory { aim: number? }
---@return table?
function game.bot(state, _, memory)
    local slab, below = state.moving, state.slabs[#state.slabs]
    local axis = slab.floor % 2 + 1
    memory.aim = memory.aim or math.random() * 0.6 - 0.35
    if slab.centre[axis] - below.centre[axis] > memory.aim then
        memory.aim = nil
        return { drop = true }
    end
end

---@alias TowerView { height: number, falling: { slab: Slab, since: number }[] }

---@param state Stack
---@return TowerView
function game.view(state)
    return { height = #state.slabs * THICKNESS, falling = {} }
end

---@param state Stack
---@param frame coinop.Frame
---@param view TowerView
function game.update(state, frame, view)
    for _, event in ipairs(frame.events) do
        if event.exact then
            local x, z = table.unpack(event.exact.centre)
            audio.play(PERFECT, { pitch = 2 ^ (math.min(state.streak, 12) / 12) })
            local ring = { z = z, count = 50, radius = event.exact.size[1] / 2, spread = { 1.3, 1.6 } }
            particles.burst("sparkle", x, (event.exact.floor + 0.5) * THICKNESS, ring)
        else
            audio.play(LAND)
            camera.shake(0.35)
            table.insert(view.falling, { slab = event.offcut, since = frame.time })
        end
    end
    if view.falling[1] and frame.time - view.falling[1].since > 2 then
        table.remove(view.falling, 1)
    end
    view.height = coinop.lerp(view.height, #state.slabs * THICKNESS, 1 - 0.02 ^ frame.dt)
    camera.look({ 10, view.height + 8, 10 }, { 0, view.height - 0.8, 0 }, { height = 9 })
end

---@param slab Slab
---@param seconds_falling number
local function draw_slab(slab, seconds_falling)
    local shade = slab.floor / 5
    local from, to = PALETTE[math.floor(shade) % #PALETTE + 1], PALETTE[math.floor(shade + 1) % #PALETTE + 1]
    world.model(CUBE, slab.centre[1], slab.floor * THICKNESS - 8 * seconds_falling ^ 2, slab.centre[2], {
        stretch = { slab.size[1], THICKNESS, slab.size[2] },
        tint = coinop.mix(from, to, shade % 1),
        roll = seconds_falling ^ 2,
    })
end

---@param state Stack
---@param frame coinop.Frame
---@param view TowerView
function game.draw(state, frame, view)
    coinop.backdrop(coinop.mix(0x5b6bd6, 0x141a44, math.min(view.height / 16, 1)), 0xf2a98f, 0.25)
    world.sun({ direction = { -0.7, -1, -0.25 } })
    world.model(CUBE, 0, -4 - THICKNESS / 2, 0, { stretch = { 3.3, 8, 3.3 }, tint = 0x6b5b9a })
    for index = math.max(1, #state.slabs - 30), #state.slabs do
        draw_slab(state.slabs[index], 0)
    end
    for _, piece in ipairs(view.falling) do
        draw_slab(piece.slab, frame.time - piece.since)
    end
    if frame.phase ~= "title" then
        if not state.has_missed then
            draw_slab(state.moving, 0)
        end
        hud.text(game.score(state), frame.width / 2, 70, { size = 88, bold = true, outline = 0x2a2350 })
        local tallest = math.max(#state.slabs - 1, coinop.save.get("tallest") or 0)
        hud.text("Tallest " .. tallest, frame.width / 2, 132, { outline = 0x2a2350 })
        hud.prompts({ { "drop", "Drop" } })
    end
end

return game
