-- What the web player shows until it is given a game.

---@type coinop.Game
local game = { name = "player", title = "Coinop player", own_title_screen = true }

---@return table
function game.start()
    return {}
end

function game.step() end

---@param frame coinop.Frame
function game.draw(_, frame)
    local x, y = frame.width / 2, frame.height / 2
    coinop.hud.rect(x - 380, y - 150, 760, 300, "#ffffff60", { stroke = 4, rounding = 36 })
    coinop.hud.text("Drop a game here", x, y - 30, { size = 64, bold = true })
    coinop.hud.text("A .coinop file, a folder with a main.lua, or a replay of one", x, y + 50)
end

return game
