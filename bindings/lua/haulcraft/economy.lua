local bit = require("bit")
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
---@module "haulcraft.callbacks"
local callbacks = require(folder .. ".callbacks")
---@module "haulcraft.json"
local json = require(folder .. ".json")
---@module "haulcraft.lists"
local lists = require(folder .. ".lists")
---@module "haulcraft.native"
local native = require(folder .. ".native")
---@module "haulcraft.replica"
local replica = require(folder .. ".replica")
local C, call, check, refusal = native.C, native.call, native.check, native.refusal
local text, whole, word = native.text, native.whole, native.word

--- The handle of an object: a plain number, which stays the same across saves and reloads.
---@alias haulcraft.ObjectId integer

--- An object by handle or by name.
---@alias haulcraft.Ref haulcraft.ObjectId|string

--- All the state of one game's items, actors, benches, pickups and robots.
---@class haulcraft.Economy
---@field package handle ffi.cdata*
---@field package effects haulcraft.Callback[] Those of its content, kept alive.
---@field package seams table<integer, haulcraft.Callback> By token, kept alive.
local Economy = {}
Economy.__index = Economy

local KINDS = {
  container = C.HC_OBJECT_CONTAINER,
  actor = C.HC_OBJECT_ACTOR,
  bench = C.HC_OBJECT_BENCH,
  robot = C.HC_OBJECT_ROBOT,
  pickup = C.HC_OBJECT_PICKUP,
  job = C.HC_OBJECT_JOB,
}

---@type any, any, any, any
local number, seconds, taken, revision =
  ffi.new("uint64_t[1]"), ffi.new("double[1]"), ffi.new("size_t[1]"), ffi.new("uint32_t[1]")
---@type any, any, any, any
local advanced, time, actor_state, event =
  ffi.new("hc_advanced"), ffi.new("hc_time"), ffi.new("hc_actor"), ffi.new("hc_event")

---@generic T: table
---@param original T
---@return T
local function copy(original)
  local result = {}
  for key, value in pairs(original) do result[key] = value end
  return result
end

---@param handle ffi.cdata*
---@param effects haulcraft.Callback[]
---@param seams table<integer, haulcraft.Callback>
---@return haulcraft.Economy
local function wrap(handle, effects, seams)
  local owned = ffi.gc(handle, C.hc_economy_free)
  return setmetatable({ handle = owned, effects = effects, seams = seams }, Economy)
end

--- Makes an empty economy, to be populated or loaded.
---@param content haulcraft.Content
---@param seed integer?
---@return haulcraft.Economy
local function new(content, seed)
  local out = ffi.new("hc_economy *[1]")
  check(C.hc_economy_new(content.handle, whole(seed or 0), out))
  return wrap(out[0], content.effects, {})
end

--- Frees it now, and not when it is collected. Freeing twice does nothing.
function Economy:free()
  local status = C.hc_economy_free(self.handle)
  if status ~= C.HC_STALE then check(status) end
  ffi.gc(self.handle, nil --[[@as function]])
end

--- Creates the starting world that was loaded with `content`.
---@param content haulcraft.Content
---@return haulcraft.Economy? self
---@return haulcraft.Refusal?
function Economy:populate(content)
  local why = refusal(call(C.hc_populate, self.handle, content.handle))
  return not why and self or nil, why
end

---@param why haulcraft.Refusal?
---@return any
---@return haulcraft.Refusal?
local function outcome(why)
  if why then return nil, why end
  local value = native.answer().value
  return value == nil and true or value
end

--- Carries out a command: `economy:execute("add", { to = "chest", items = "3 ore" })`.
---@param verb string
---@param fields table<string, any>?
---@return any outcome Its count, handle or the like, or true. If it is refused, nil.
---@return haulcraft.Refusal?
---@diagnostic disable-next-line: duplicate-set-field -- types.lua has its signature for each word.
function Economy:execute(verb, fields)
  local command = json.encode(native.tagged("do", verb, fields))
  return outcome(refusal(call(C.hc_execute, self.handle, command, text)))
end

--- Carries out a command from the player of the actor `sender`, if every installed authority allows it.
--- With none installed, all are refused.
---@param sender haulcraft.ObjectId
---@param verb string
---@param fields table<string, any>?
---@return any outcome
---@return haulcraft.Refusal?
function Economy:execute_as(sender, verb, fields)
  local command = json.encode(native.tagged("do", verb, fields))
  return outcome(refusal(call(C.hc_execute_as, self.handle, whole(sender), command, text)))
end

--- Answers a query: `economy:query("container", { container = "chest" })`.
---@param what string
---@param fields table<string, any>?
---@return any answer
---@return haulcraft.Refusal?
---@diagnostic disable-next-line: duplicate-set-field -- types.lua has its signature for each word.
function Economy:query(what, fields)
  local query = native.tagged("get", what, fields)
  local why = refusal(call(C.hc_query, self.handle, json.encode(query), text))
  if why then return nil, why end
  return native.answer()
end

--- The handle of a named object.
---@param kind "container"|"actor"|"bench"|"robot"|"pickup"|"job"
---@param name string
---@return haulcraft.ObjectId?
---@return haulcraft.Refusal?
function Economy:find(kind, name)
  local code = KINDS[kind] or error(("haulcraft: %s is no kind of object"):format(kind), 2)
  local why = refusal(C.hc_find(self.handle, code, word(name), number))
  return not why and native.id(number[0]) or nil, why
end

---@param self haulcraft.Economy
---@param kind "container"|"actor"|"robot"
---@param object haulcraft.Ref
---@return haulcraft.ObjectId
local function resolve(self, kind, object)
  if type(object) ~= "string" then return whole(object) end
  local id, why = self:find(kind, object)
  return id or error("haulcraft: " .. tostring(why), 3)
end

---@return integer ticks
---@return integer left
---@return integer dropped_events
local function how_far()
  local ticks, left, dropped = tonumber(advanced.ticks), tonumber(advanced.left), tonumber(advanced.dropped_events)
  return ticks --[[@as integer]], left --[[@as integer]], dropped --[[@as integer]]
end

--- Lets a frame's time pass, and keeps the part of a tick that is left over.
---@param elapsed number Seconds.
---@return integer ticks Those that passed.
---@return integer left Those that did not, because time itself ran out.
---@return integer dropped_events How many found the queue full.
function Economy:update(elapsed)
  check(call(C.hc_update, self.handle, elapsed, advanced))
  return how_far()
end

--- Lets whole ticks pass.
---@param ticks integer
---@param budget integer? Stops early after about this much work.
---@return integer ticks Those that passed.
---@return integer left Those that did not, because the budget or time itself ran out.
---@return integer dropped_events How many found the queue full.
function Economy:advance(ticks, budget)
  check(call(C.hc_advance, self.handle, whole(ticks), whole(budget or 0), advanced))
  return how_far()
end

--- The present tick and the tick rate.
---@return integer tick
---@return integer ticks_per_second
function Economy:now()
  check(C.hc_now(self.handle, time))
  return tonumber(time.tick) --[[@as integer]], time.ticks_per_second
end

--- Puts an actor at a place.
---@param actor haulcraft.Ref
---@param x number
---@param y number
---@param z number?
---@param space string? The one that it is in, if left out; "" is the main one.
function Economy:move_actor(actor, x, y, z, space)
  local id = resolve(self, "actor", actor)
  check(call(C.hc_move_actor, self.handle, id, x, y, z or 0, space and word(space)))
end

--- Tells where the game has walked a host-driven robot to.
---@param robot haulcraft.Ref
---@param x number
---@param y number
---@param z number?
---@param space string? The one that it is in, if left out; "" is the main one.
function Economy:report_position(robot, x, y, z, space)
  local id = resolve(self, "robot", robot)
  check(call(C.hc_report_position, self.handle, id, x, y, z or 0, space and word(space)))
end

--- How many are directly in a container.
---@param container haulcraft.Ref
---@param item string An item, a "#tag" or "a|b".
---@return integer
function Economy:count(container, item)
  check(C.hc_count(self.handle, resolve(self, "container", container), word(item), number))
  return tonumber(number[0]) --[[@as integer]]
end

--- A number that changes whenever the container does.
---@param container haulcraft.Ref
---@return integer
function Economy:revision(container)
  check(C.hc_revision(self.handle, resolve(self, "container", container), revision))
  return revision[0]
end

--- The seconds until an actor can apply an effect again.
---@param actor haulcraft.Ref
---@param effect string
---@return number
function Economy:cooldown_left(actor, effect)
  check(C.hc_cooldown_left(self.handle, resolve(self, "actor", actor), word(effect), seconds))
  return seconds[0]
end

---@class haulcraft.Actor: haulcraft.Position
---@field health number
---@field max_health number 0 if it cannot be damaged.
---@field shield number

--- An actor's place and health.
---@param actor haulcraft.Ref
---@param into table? A table to reuse.
---@return haulcraft.Actor
function Economy:actor(actor, into)
  check(C.hc_read_actor(self.handle, resolve(self, "actor", actor), actor_state, ffi.sizeof(actor_state)))
  into = into or {}
  lists.position(into, actor_state.at)
  into.health, into.max_health = actor_state.health, actor_state.max_health
  into.shield = actor_state.shield
  return into
end

--- Every slot, empty ones too. Commands and events count slots from 0, so slot 0 is at index 1.
---@param container haulcraft.Ref
---@param into table? A list to reuse.
---@return haulcraft.Stack[]
function Economy:slots(container, into)
  return lists.slots(self.handle, into, resolve(self, "container", container))
end

--- Every stack on the ground.
---@param into table? A list to reuse.
---@return haulcraft.Ground[]
function Economy:ground(into)
  return lists.ground(self.handle, into)
end

--- Every robot, which may be between two ticks.
---@param into table? A list to reuse.
---@return haulcraft.Robot[]
function Economy:robots(into)
  return lists.robots(self.handle, into)
end

--- Every crafting job.
---@param into table? A list to reuse.
---@return haulcraft.Job[]
function Economy:jobs(into)
  return lists.jobs(self.handle, into)
end

--- Something that happened, with the fields of its kind.
---@class haulcraft.Event
---@field event string Its kind, such as "crafted".
---@field tick integer
---@field seconds number
---@field object haulcraft.ObjectId?
---@field label string? The object's name.
---@field [string] any

---@param self haulcraft.Economy
---@return haulcraft.Event?
local function next_event(self)
  check(C.hc_drain_events(self.handle, event, ffi.sizeof(event), 1, taken))
  if taken[0] == 0 then return nil end
  check(C.hc_event_json(self.handle, event.serial, text))
  return native.answer()
end

--- For `for event in economy:drain_events() do`. Leaving the loop early loses none.
---@return fun(self: haulcraft.Economy): haulcraft.Event?
---@return haulcraft.Economy
function Economy:drain_events()
  return next_event, self
end

---@param self haulcraft.Economy
---@param seam string
---@param name string
---@param functions table
---@return integer
local function install(self, seam, name, functions)
  local entry, out = callbacks.keep(seam, functions), ffi.new("uint64_t[1]")
  check(call(C.hc_install, self.handle, seam, word(name), callbacks.entry, entry.key, out))
  local token = tonumber(out[0]) --[[@as integer]]
  self.seams[token] = entry
  return token
end

--- Installs a router, which is asked before older ones and the route tables.
---@param name string What saves know it by.
---@param router haulcraft.OutputRouter
---@return integer token
function Economy:install_router(name, router)
  return install(self, "router", name, { route = router })
end

--- Installs a condition on accepting a craft.
---@param name string What saves know it by.
---@param validator haulcraft.CraftValidator
---@return integer token
function Economy:install_validator(name, validator)
  return install(self, "validator", name, { validate = validator })
end

--- Installs a modifier of every craft.
---@param name string What saves know it by.
---@param modifier haulcraft.CraftModifier
---@return integer token
function Economy:install_modifier(name, modifier)
  return install(self, "modifier", name, modifier)
end

--- Installs a rule for the containers that list `name` in their `rules`.
---@param name string
---@param rule haulcraft.ContainerRule
---@return integer token
function Economy:install_rule(name, rule)
  return install(self, "rule", name, { allows = rule })
end

--- Installs a navigator for the robots whose `navigation` is `name`.
---@param name string
---@param navigator haulcraft.Navigator
---@return integer token
function Economy:install_navigator(name, navigator)
  return install(self, "navigator", name, navigator)
end

--- Installs an authority over `execute_as`.
---@param name string
---@param authority haulcraft.Authority
---@return integer token
function Economy:install_authority(name, authority)
  return install(self, "authority", name, { judge = authority })
end

--- Installs the authority that allows a player their own actor, and what is within reach of it.
---@param name string
---@param reach number
---@return integer token
function Economy:install_within_reach(name, reach)
  check(C.hc_install_within_reach(self.handle, word(name), reach, number))
  return tonumber(number[0]) --[[@as integer]]
end

--- Removes an installed seam, in any order. Clones keep theirs.
---@param token integer
function Economy:uninstall(token)
  check(call(C.hc_uninstall, self.handle, whole(token)))
  self.seams[token] = nil
end

--- All of the state, as compact bytes with a checksum.
---@return string
function Economy:save()
  check(C.hc_save(self.handle, text))
  return native.bytes()
end

--- All of the state, as JSON.
---@return string
function Economy:save_json()
  check(C.hc_save_json(self.handle, text))
  return native.bytes()
end

--- What a load had to change to fit the content.
---@alias haulcraft.Adjustment { kind: string, message: string }

--- Replaces the state with a save's. Install its seams first.
---@param save string
---@param memory integer? For a save that you do not trust: the most bytes that loading it may take.
---@return haulcraft.Adjustment[]?
---@return haulcraft.Refusal?
function Economy:load(save, memory)
  local why = refusal(call(C.hc_load_within, self.handle, save, #save, native.memory(memory), text))
  return not why and native.answer() or nil, why
end

--- Goes on under new content: a hot reload.
---@param content haulcraft.Content
---@return haulcraft.Adjustment[]?
---@return haulcraft.Refusal?
function Economy:set_content(content)
  local why = refusal(call(C.hc_set_content, self.handle, content.handle, text))
  if why then return nil, why end
  self.effects = content.effects
  return native.answer()
end

--- Takes objects out, with all that they hold. They then exist nowhere else.
---@param objects haulcraft.ObjectId[]
---@param as_json boolean? In place of compact bytes.
---@return string?
---@return haulcraft.Refusal?
function Economy:export(objects, as_json)
  local handles = ffi.new("uint64_t[?]", #objects)
  for index, id in ipairs(objects) do handles[index - 1] = whole(id) end
  local why = refusal(call(C.hc_export, self.handle, handles, #objects, as_json == true, text))
  return not why and native.bytes() or nil, why
end

--- Brings exported objects in, under new handles.
---@param exported string
---@param memory integer? As for `load`.
---@return { handles: { was: integer, id: integer }[], adjustments: haulcraft.Adjustment[] }?
---@return haulcraft.Refusal?
function Economy:import(exported, memory)
  local why = refusal(call(C.hc_import, self.handle, exported, #exported, native.memory(memory), text))
  return not why and native.answer() or nil, why
end

--- Begins to record every command, move and advance.
---@param check_every integer? The fewest ticks between two checks, each of which costs a hash.
function Economy:start_recording(check_every)
  check(C.hc_record_start(self.handle, whole(check_every or 0)))
end

--- Ends the recording, and gives its text, which `haulcraft replay` also reads.
---@return string
function Economy:finish_recording()
  check(C.hc_record_finish(self.handle, text))
  return native.bytes()
end

--- Replaces the state with a recording's start, and runs it all again.
---@param recording string
---@return haulcraft.Economy? self
---@return haulcraft.Refusal? # "bad_recording", or "diverged" with the `tick` and the `parts`.
function Economy:replay(recording)
  local why = refusal(call(C.hc_replay, self.handle, recording, #recording))
  return not why and self or nil, why
end

--- Opens a feed for one client's replica.
---@return haulcraft.Feed
function Economy:open_feed()
  return replica.open_feed(self.handle)
end

--- An independent copy, with the same callbacks and recording so far, but no feeds: a snapshot.
---@return haulcraft.Economy
function Economy:clone()
  local out = ffi.new("hc_economy *[1]")
  check(C.hc_economy_clone(self.handle, out))
  return wrap(out[0], self.effects, copy(self.seams))
end

--- Becomes a copy of `snapshot`: a rollback.
---@param snapshot haulcraft.Economy
function Economy:restore(snapshot)
  check(C.hc_economy_restore(self.handle, snapshot.handle))
  self.effects, self.seams = snapshot.effects, copy(snapshot.seams)
end

--- The hash of the state, as 16 hexadecimal digits.
---@return string
function Economy:hash()
  check(C.hc_hash(self.handle, number))
  return bit.tohex(number[0])
end

return new
