-- The workshop scenario in Lua. Given the folder of workshop.toml, it prints the same hash as Rust.
local haulcraft = require("haulcraft")

local folder = assert(arg[1], "usage: luajit workshop.lua FOLDER")

---@type haulcraft.EffectKind
local blessing = {
  fields = { "amount" },
  apply = function(effect)
    effect:heal(effect.fields.amount)
    effect:credit("gold", effect:roll(6))
    effect:give("log")
  end,
}

local function load(mods)
  local options = { effects = { blessing = blessing }, content = mods }
  return assert(haulcraft.load_content(folder .. "/workshop.toml", options))
end

local content = load()
local economy = haulcraft.new_economy(content, 7)
economy:install_router("armoury", function(craft) return craft.item == "sword" and "rack" or nil end)
economy:install_validator("guild", function(craft)
  if craft.recipe == "sword" then return 2, "the guild allows two" end
end)
local later = economy:clone()
assert(economy:populate(content))
local player = assert(economy:find("actor", "player"))

local function forge(recipe, count)
  return economy:execute("craft", { actor = player, recipe = recipe, station = "forge", count = count })
end

assert(economy:execute("add", { to = "player.backpack", items = "12 ore" }))
assert(forge("ingot", 4))
economy:advance(300)
assert(select(2, forge("sword", 3)).code == "rejected")
assert(forge("sword", 2))
assert(economy:execute("spawn", { at = { -3, 4 }, items = "5 log" }))
for frame = 0, 99 do
  economy:move_actor(player, frame / 8, -2)
  economy:update(1 / 32)
end

assert(later:load(economy:save()))
economy:free()
assert(later:execute("use", { actor = player, item = "charm" }))
assert(later:set_content(load({ folder .. "/workshop_mod.toml" })))
later:advance(1200)
assert(later:count("player.rack", "#weapon") == 2 and later:count("chest", "log") == 5)
print(later:hash())
