function love.conf(settings)
  settings.identity = "haulcraft-example"
  settings.window.title = "Haulcraft"
  settings.modules.audio = false
  settings.modules.sound = false
end
