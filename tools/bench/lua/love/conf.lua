-- The benchmark has no sound device, and LÖVE would say so on standard output.

---@param settings table
function love.conf(settings)
    settings.modules.audio = false
    settings.window.width, settings.window.height, settings.window.vsync = 1280, 720, 0
end
