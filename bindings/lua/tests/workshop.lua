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

---@type haulcraft.DecoratorKind
local toll = {
  fields = { "fee" },
  before = function(effect) effect:damage(effect.fields.fee) end,
  after = function(effect) effect:debit("gold", effect.fields.fee) end,
}

---@type haulcraft.ConditionKind
local hurt = { holds = function(effect) return effect.max_health - effect.health >= effect.fields.hurt end }

local function load(mods)
  local options = {
    effects = { blessing = blessing }, decorators = { toll = toll }, conditions = { hurt = hurt }, content = mods,
  }
  return assert(haulcraft.load_content(folder .. "/workshop.toml", options))
end

local content = load()
local economy = haulcraft.new_economy(content, 7)
economy:install_router("armoury", function(craft) return craft.item == "sword" and "rack" or nil end)
economy:install_validator("guild", function(craft)
  if craft.recipe == "sword" then return 2, "the guild allows two" end
end)
economy:install_modifier("master", {
  factors = function(craft) return craft.recipe == "sword" and { time = 0.5 } or nil end,
  finish = function(output) return output.recipe == "sword" and { quality = 3 } or nil end,
})
economy:install_rule("tidy", function(entry) return 4 - (entry.container.holds.log or 0) end)
economy:install_navigator("streets", { way = function(trip) return { { trip.from[1], trip.to[2] } } end })
economy:install_authority("referee", function(sent) return sent.command["do"] == "use", "hands off" end)
economy:install_within_reach("reach", 3)
local again, later = economy:clone(), economy:clone()
assert(economy:populate(content))
local player = assert(economy:find("actor", "player"))

local function forge(recipe, count)
  return economy:execute("craft", { actor = player, recipe = recipe, station = "forge", count = count })
end

economy:start_recording(60)
local plan = assert(haulcraft.plan(content, { goals = "4 ingot" }))
assert(economy:execute("add", { to = "player.backpack", items = plan.missing.ore .. " ore" }))
assert(forge("ingot", 4))
economy:advance(300)
assert(select(2, forge("sword", 3)).code == "rejected")
assert(forge("sword", 2))
assert(economy:execute("spawn", { at = { -3, 4 }, items = "5 log" }))
for frame = 0, 99 do
  economy:move_actor(player, frame / 8, -2)
  economy:update(1 / 32)
end
assert(again:replay(economy:finish_recording()))
assert(again:hash() == economy:hash())

assert(select(2, later:load(economy:save(), 100)).reason == "too_large")
assert(later:load(economy:save(), 10000000))
economy:free()
assert(select(2, later:execute_as(player, "craft", { actor = player, recipe = "ingot" })).message:find("hands off"))
assert(later:execute_as(player, "use", { actor = player, item = "charm" }))
assert(later:set_content(load({ folder .. "/workshop_mod.toml" })))
later:advance(1200)
-- The player is no longer hurt enough, so this one gives no log.
assert(later:execute_as(player, "use", { actor = player, item = "charm" }))
assert(later:count("player.rack", "#weapon") == 2 and later:count("player.backpack", "log") == 1)

local exported = assert(later:export({ (assert(later:find("container", "chest"))) }))
local chest = assert(later:import(exported)).handles[1].id
local replica = haulcraft.new_replica()
assert(replica:apply(later:open_feed():update({ open = { chest } })))
assert(assert(replica:object(chest)).holds.log == 4)
print(later:hash())
