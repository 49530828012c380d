-- Robots tidy up while you walk, craft and drop things.

local haulcraft = require("haulcraft")

local SCALE, SPEED = 40, 5
local COLOURS = { ore = { 0.55, 0.65, 0.8 }, log = { 0.7, 0.5, 0.25 }, ingot = { 1, 0.85, 0.3 } }
local HELP = "Arrows: walk    C: craft    T: take the chest's things    Click: drop ore    F5: save    F9: load"

---@type haulcraft.Economy
local economy
local message, chest_at = "", {}
-- Reused on each frame.
local player, robots, ground, jobs, slots = {}, {}, {}, {}, {}

---@param text string
local function say(text)
  message = text
  print(text)
end

local function try(verb, fields)
  local _, why = economy:execute(verb, fields)
  if why then say(why.message) end
end

function love.load()
  io.stdout:setvbuf("line")
  -- LÖVE reads the file, so that this works from inside a .love archive too.
  local files = { ["game.toml"] = assert(love.filesystem.read("game.toml")) }
  local content, why = haulcraft.load_content("game.toml", { files = files })
  if not content then error(tostring(why)) end
  economy = haulcraft.new_economy(content)
  assert(economy:populate(content))
  chest_at = economy:query("container", { container = "chest" }).at
  say("ready")
end

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(seconds)
  economy:actor("player", player)
  local dx, dy = axis("left", "right"), axis("up", "down")
  if dx ~= 0 or dy ~= 0 then
    economy:move_actor("player", player.x + dx * SPEED * seconds, player.y + dy * SPEED * seconds)
  end
  economy:update(seconds)
  for event in economy:drain_events() do
    if event.event == "crafted" or event.event == "stored" then
      say(("%s %d %s"):format(event.event, event.count, event.item))
    end
  end
end

local keys = {
  c = function() try("craft", { actor = "player", recipe = "ingot" }) end,
  t = function() try("take_all", { from = "chest", to = "player.backpack" }) end,
  f5 = function() say(select(2, love.filesystem.write("save", economy:save())) or "saved") end,
  f9 = function()
    local _, why = economy:load(love.filesystem.read("save") or "")
    say(why and why.message or "loaded")
  end,
  f12 = function() love.graphics.captureScreenshot("screenshot.png") end,
  escape = love.event.quit,
}

function love.keypressed(key)
  if keys[key] then keys[key]() end
end

function love.mousepressed(x, y)
  try("spawn", { at = { x / SCALE, y / SCALE }, items = "3 ore" })
end

---@param stack haulcraft.Stack
local function draw_stack(stack, x, y)
  if not stack.item then return end
  love.graphics.setColor(COLOURS[stack.item])
  love.graphics.rectangle("fill", x - 11, y - 11, 22, 22, 4)
  love.graphics.setColor(0, 0, 0)
  love.graphics.printf(stack.count, x - 11, y - 7, 22, "center")
end

local function draw_bar(fraction, x, y)
  love.graphics.setColor(0, 0, 0)
  love.graphics.rectangle("fill", x - 16, y, 32, 5)
  love.graphics.setColor(0.4, 0.9, 0.4)
  love.graphics.rectangle("fill", x - 16, y, 32 * fraction, 5)
end

local function draw_container(name, x, y)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(name, x, y - 18)
  for index, stack in ipairs(economy:slots(name, slots)) do
    love.graphics.setColor(0.2, 0.22, 0.26)
    love.graphics.rectangle("fill", x + (index - 1) * 40, y, 36, 36, 4)
    draw_stack(stack, x + index * 40 - 22, y + 18)
  end
end

function love.draw()
  love.graphics.clear(0.13, 0.2, 0.15)
  love.graphics.setColor(0.45, 0.3, 0.15)
  love.graphics.rectangle("fill", chest_at[1] * SCALE - 20, chest_at[2] * SCALE - 14, 40, 28, 4)
  for _, stack in ipairs(economy:ground(ground)) do draw_stack(stack, stack.x * SCALE, stack.y * SCALE) end
  for _, robot in ipairs(economy:robots(robots)) do
    local x, y = robot.x * SCALE, robot.y * SCALE
    love.graphics.setColor(robot.status == "working" and 1 or 0.6, 0.55, 0.4)
    love.graphics.circle("fill", x, y, 13)
    draw_bar(robot.fuel_fraction, x, y + 17)
    draw_stack(economy:slots(robot.cargo, slots)[1], x, y - 24)
  end
  love.graphics.setColor(0.9, 0.95, 1)
  love.graphics.circle("fill", player.x * SCALE, player.y * SCALE, 15)
  for _, job in ipairs(economy:jobs(jobs)) do
    if job.state == "running" then draw_bar(job.progress, player.x * SCALE, player.y * SCALE - 26) end
  end

  draw_container("player.backpack", 20, 520)
  draw_container("chest", 540, 520)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(HELP, 20, 12)
  love.graphics.print(message, 20, 572)
end
