function love.conf(settings)
  settings.window.title = "libbiomeblend"
  settings.window.width, settings.window.height = 512, 512
  settings.modules.audio, settings.modules.sound = false, false
end

-- Prints the error and exits, where LÖVE would wait at its error screen.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  return function() return 1 end
end
