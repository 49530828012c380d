local haulcraft = require("haulcraft")

local GAME = [[
items = { ore = {}, ingot = {}, pick = { durability = 9 }, charm = { on_use = "luck" } }
recipes.ingot = { seconds = 1, inputs = "ore", outputs = "ingot" }
effects.luck = { kind = "blessing", cooldown = 5 }
effects.mend = { kind = "heal", amount = 1 }
robot_kinds.hauler = { fuel = 100 }
containers.chest = { at = [9, 0], slots = 1, role = "storage" }
robots.bot = { kind = "hauler", at = [1, 2] }

[actors.player]
health = 5
max_health = 9
containers.backpack = { slots = 40, holds = ["50 ore", "pick", "charm"] }
]]

---@param bless haulcraft.EffectCode?
---@return haulcraft.Economy
local function game(bless)
  local effects = { blessing = { apply = bless or function() end } }
  local content = assert(haulcraft.load_content("game.toml", { files = { ["game.toml"] = GAME }, effects = effects }))
  return assert(haulcraft.new_economy(content):populate(content))
end

local function equal(found, wanted)
  if found ~= wanted then error(("expected %s, found %s"):format(wanted, found), 2) end
end

local function has(text, part)
  if not tostring(text):find(part, 1, true) then error(("%q is not in %q"):format(part, tostring(text)), 2) end
end

local function raises(part, ...)
  local done, why = pcall(...)
  equal(done, false)
  has(why, part)
end

local function craft(economy)
  return economy:execute("craft", { actor = "player", recipe = "ingot" })
end

local function charm(economy)
  return economy:execute("use", { actor = "player", item = "charm" })
end

local rules = {}

function rules.a_refusal_is_returned_with_its_fields()
  local outcome, why = game():execute("add", { to = "chest", items = "100 ore" })
  equal(outcome, nil)
  equal(assert(why).code, "no_space")
  equal(assert(why).available, 99)
  has("said: " .. why, "said: ")
end

function rules.a_mistake_is_raised()
  local economy = game()
  raises('did you mean "add"', economy.execute, economy, "ad")
  raises("did you mean", economy.count, economy, "chset", "ore")
  raises("whole number", economy.advance, economy, -1)
  raises("seconds cannot pass", economy.update, economy, 0 / 0)
  raises("zero byte", economy.count, economy, "chest", "ore\0x")
  local loop = {}
  loop.self = loop
  for part, value in pairs({ ["holds itself"] = loop, ["holes"] = { 1, nil, 3 }, ["function"] = print, inf = 1 / 0 }) do
    raises(part, economy.execute, economy, "set_var", { key = "k", value = value })
  end
  economy:free()
  economy:free()
  raises("was freed", economy.hash, economy)
end

function rules.bad_content_shows_its_line_and_given_files_shut_the_disk_out()
  has(select(2, haulcraft.load_content("a.toml", { files = { ["a.toml"] = "\nitems.ore.stak = 1" } })), "a.toml:2")
  has(select(2, haulcraft.load_content("love-example/game.toml", { files = {} })), "not among the files")
end

function rules.values_come_back_as_they_went()
  local economy, text = game(), 'q"\\\n\1 é 😀'
  local value = { text = text, big = 2 ^ 53 - 1, part = -0.125, no = false, none = haulcraft.list({}), deep = { {} } }
  assert(economy:execute("set_var", { key = "k", value = value }))
  local hash, back = economy:hash(), economy:query("vars").k
  for _, key in ipairs({ "text", "big", "part", "no" }) do equal(back[key], value[key]) end
  assert(economy:execute("set_var", { key = "k", value = back }))
  equal(economy:hash(), hash)
end

function rules.typed_lists_grow_shrink_and_reuse_their_rows()
  local economy = game()
  local slots = economy:slots("player.backpack")
  equal(#slots, 40)
  equal(slots[1].count, 50)
  equal(slots[2].durability, 9)
  local row = slots[1]
  equal(#economy:slots("chest", slots), 1)
  equal(slots[1], row)
  equal(row.item, nil)

  local job = assert(craft(economy))
  assert(economy:execute("spawn", { at = { 9, 3 }, items = "2 ore" }))
  equal(economy:update(0.5), 30)
  equal(economy:now(), 30)
  equal(economy:jobs()[1].id, job)
  equal(economy:jobs()[1].progress, 0.5)
  equal(economy:jobs()[1].state, "running")
  equal(economy:ground()[1].y, 3)
  equal(economy:ground()[1].claimed_by, economy:find("robot", "bot"))
  equal(economy:robots()[1].status, "working")
  equal(economy:robots()[1].fuel_fraction, 0.995)
  assert(economy:execute("configure", { robot = "bot", navigation = "host" }))
  equal(economy:advance(2), 2)
  economy:report_position("bot", 7, 8)
  equal(economy:robots()[1].y, 8)
  equal(economy:actor("player").max_health, 9)
  assert(charm(economy))
  equal(economy:cooldown_left("player", "luck"), 5)
end

function rules.leaving_the_event_loop_loses_none()
  local economy, kinds = game(), {}
  assert(craft(economy))
  economy:advance(60)
  local twin = economy:clone()
  for event in twin:drain_events() do kinds[#kinds + 1] = event.event end
  has(table.concat(kinds, " "), "crafted")
  local function first()
    for event in economy:drain_events() do -- luacheck: ignore 512
      return event.event
    end
  end
  for _, kind in ipairs(kinds) do equal(first(), kind) end
  equal(first(), nil)
end

function rules.an_error_in_a_callback_is_a_refusal()
  for _, raised in ipairs({ "oops", "\255", {} }) do
    local economy = game()
    economy:install_validator("faulty", function() error(raised) end)
    equal(select(2, craft(economy)).code, "seam_failed")
  end
end

function rules.calling_back_in_is_refused()
  local economy = game()
  local token = economy:install_router("nosy", function() return economy:hash() end)
  has(select(2, craft(economy)), "a callback may not use the economy")
  economy:uninstall(token)
  assert(craft(economy))
end

function rules.a_refused_effect_is_undone()
  for code, bless in pairs({
    missing_items = function(effect) effect:heal(1) effect:take("ingot") end,
    cannot_afford = function(effect) effect:credit("gold", 1) effect:debit("gold", 2) end,
    rejected = function(effect) effect:run("mend") return false, "not today" end,
    seam_failed = function(effect) effect:damage(1) error("oops") end,
  }) do
    local economy = game(bless)
    local hash = economy:hash()
    equal(select(2, charm(economy)).code, code)
    equal(economy:hash(), hash)
  end
end

function rules.callbacks_live_as_long_as_a_clone_and_run_in_hot_loops()
  local asked = 0
  local economy = game(function(effect) effect:heal(effect:vars().economy.power) end)
  economy:install_validator("counting", function() asked = asked + 1 return false, "no" end)
  economy = economy:clone()
  collectgarbage()
  collectgarbage()
  for _ = 1, 500 do equal(select(2, craft(economy)).code, "rejected") end
  assert(asked >= 500)
  assert(economy:execute("set_var", { key = "power", value = 3 }))
  assert(charm(economy))
  equal(economy:actor("player").health, 8)
end

function rules.an_economy_that_its_own_callback_names_is_still_collected()
  local watched = setmetatable({}, { __mode = "v" })
  ;(function()
    local economy = game()
    economy:install_router("cycle", function() return tostring(economy) end)
    watched[1] = economy
  end)()
  jit.flush()
  collectgarbage()
  collectgarbage()
  equal(watched[1], nil)
end

function rules.a_snapshot_and_a_save_restore_the_hash()
  local economy = game()
  local hash, snapshot, save = economy:hash(), economy:clone(), economy:save_json()
  assert(craft(economy))
  economy:restore(snapshot)
  equal(economy:hash(), hash)
  assert(craft(economy))
  equal(select(2, economy:load("junk")).code, "bad_save")
  equal(select(2, economy:load("junk")).reason, "not_a_save")
  equal(#assert(economy:load(save)), 0)
  equal(economy:hash(), hash)
end

function rules.a_decorator_skips_with_false_and_refuses_with_a_reason()
  local text = GAME:gsub("amount = 1 }", "amount = 1, decorators = { kind = 'gate' } }")
  for reason, code in pairs({ [false] = "skipped", closed = "rejected" }) do
    local gate = {
      before = function() return false, reason or nil end,
      after = function(effect)
        local bag = effect:actor().main
        effect:execute("add", { to = bag, items = "2 ingot" })
        effect:set_var("seen", effect:container(bag).holds.ingot)
      end,
    }
    local content = assert(haulcraft.load_content("game.toml", {
      files = { ["game.toml"] = text }, effects = { blessing = { apply = error } }, decorators = { gate = gate },
    }))
    local economy = assert(haulcraft.new_economy(content):populate(content))
    local _, why = economy:execute("apply", { effect = "mend", target = "player" })
    equal(why and why.code or "skipped", code)
    equal(economy:actor("player").health, 5)
    equal(economy:query("vars").seen, not why and 2 or nil)
  end
end

function rules.a_navigators_answer_decides_whether_work_is_done()
  for way, stored in pairs({
    [function() end] = 1,
    [function() return {} end] = 1,
    [function(trip) return #trip:map() == 3 and trip:shortest_path() end] = 1,
    [function() return false end] = 0,
    [function() return "host" end] = 0,
    [function() return { { "here" } } end] = 0,
  }) do
    local economy = game()
    economy:install_navigator("own", { way = way })
    assert(economy:execute("set_map", { rows = { "..........", "...#......", ".........." } }))
    assert(economy:execute("configure", { robot = "bot", navigation = "own" }))
    assert(economy:execute("spawn", { at = { 5, 1 }, items = "ore" }))
    economy:advance(1200)
    equal(economy:count("chest", "ore"), stored)
  end
end

function rules.a_replica_follows_a_walk_and_refuses_a_gap()
  local economy, replica = game(), haulcraft.new_replica()
  local feed, bot = economy:open_feed(), assert(economy:find("robot", "bot"))
  local sight = { around = economy:find("actor", "player"), radius = 20, reach = 1, hide = {} }
  equal(assert(replica:apply(feed:update(sight))).snapshot, true)
  assert(economy:execute("spawn", { at = { 9, 2 }, items = "ore" }))
  economy:advance(1)
  assert(#assert(replica:apply(feed:update(sight))).events > 0)
  economy:advance(30)
  equal(assert(replica:object(bot, 30)).at[1], economy:robots()[1].x)
  feed:update(sight)
  equal(select(2, replica:apply(feed:update(sight))).code, "out_of_order")
  equal(select(2, replica:apply("{\0")).code, "bad_update")
end

function rules.the_public_names_are_these()
  local function names(module)
    local found = {}
    for name in pairs(module) do found[#found + 1] = name end
    table.sort(found)
    return table.concat(found, " ")
  end
  equal(names(haulcraft), "describe_export list load_content new_economy new_replica null plan version")
  equal(names(getmetatable(game())), "__index actor advance clone cooldown_left count drain_events execute execute_as "
    .. "export find finish_recording free ground hash import install_authority install_modifier install_navigator "
    .. "install_router install_rule install_validator install_within_reach jobs load move_actor now open_feed "
    .. "populate query replay report_position restore revision robots save save_json set_content slots "
    .. "start_recording uninstall update")
end

local passed, failed = 0, 0
for name, rule in pairs(rules) do
  local done, why = xpcall(rule, debug.traceback)
  if done then passed = passed + 1 else failed = failed + 1 print(("FAILED %s: %s"):format(name, why)) end
end
print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and 0 or 1)
