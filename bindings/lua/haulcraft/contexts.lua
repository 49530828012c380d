--- What each seam is shown, and what it can do. A context lasts until its seam returns.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
---@module "haulcraft.json"
local json = require(folder .. ".json")
---@module "haulcraft.native"
local native = require(folder .. ".native")
local C, check, word = native.C, native.check, native.word

---@param call ffi.cdata*
---@param what string
---@param arguments table?
---@return any
local function request(call, what, arguments)
  check(native.call(C.hc_call_request, call, what, arguments and json.encode(arguments), native.text))
  return native.answer()
end

--- The saved values that a seam may depend on, by their owner.
---@param self { call: ffi.cdata* }
---@return table<"economy"|"crafter"|"bench"|"container"|"sender"|"target"|"item", table>
local function vars(self)
  return request(self.call, "vars")
end

--- Who crafts what, and where.
---@class haulcraft.CraftContext
---@field recipe string
---@field item string? The output that is asked about.
---@field tags string[]? That item's.
---@field station string?
---@field crafter haulcraft.ObjectId?
---@field bench haulcraft.ObjectId?
---@field call ffi.cdata* For this module's own use.
local Craft = { vars = vars }
Craft.__index = Craft

---@class haulcraft.StackFacts
---@field item string
---@field count integer
---@field tags string[]
---@field data table
---@field durability integer?
---@field slot integer? In a container, counted from 0.

---@class haulcraft.ContainerFacts
---@field id haulcraft.ObjectId
---@field name string?
---@field kind string?
---@field owner haulcraft.ObjectId?
---@field slots integer
---@field weight number
---@field holds table<string, integer>
---@field stacks haulcraft.StackFacts[]
---@field vars table

--- One output of a finished unit.
---@class haulcraft.FinishContext: haulcraft.CraftContext
---@field inputs haulcraft.StackFacts[] What the unit used up.
---@field roll number From 0 up to 1, and the same however often this unit is tried.
---@field data table The output's data so far.

--- A stack that would enter a container.
---@class haulcraft.RuleContext
---@field container haulcraft.ContainerFacts
---@field stack haulcraft.StackFacts
---@field call ffi.cdata* For this module's own use.
local Rule = { vars = vars }
Rule.__index = Rule

--- A robot's trip, within one space.
---@class haulcraft.TripContext
---@field robot haulcraft.ObjectId
---@field from number[]
---@field to number[]
---@field space integer Its number, which is 0 for the main one.
---@field call ffi.cdata* For this module's own use.
local Trip = { vars = vars }
Trip.__index = Trip

--- The rows of the space's map, if it has one.
---@return string[]?
function Trip:map()
  return request(self.call, "map")
end

--- What the default navigator would answer.
---@return number[][]|false
function Trip:shortest_path()
  return request(self.call, "shortest_path")
end

--- A client's command.
---@class haulcraft.CommandContext
---@field sender haulcraft.ObjectId
---@field command table Its verb is under "do".
---@field touches table[]? Each has `acts`, `addresses`, `uses` or `place`. None for a host's verb or an unknown name.
---@field call ffi.cdata* For this module's own use.
local Sent = { vars = vars }
Sent.__index = Sent

--- Answers any query.
---@param what string
---@param fields table<string, any>?
---@return any
function Sent:query(what, fields)
  return request(self.call, "query", native.tagged("get", what, fields))
end

--- One application of an effect. If the rules refuse one of its actions, all of it is undone.
---@class haulcraft.EffectContext
---@field name string
---@field fields table<string, any>
---@field item string? The item that is being spent.
---@field pickup haulcraft.ObjectId? The pickup that is being taken.
---@field user haulcraft.ObjectId?
---@field target haulcraft.ObjectId?
---@field health number The target's.
---@field max_health number 0 if the target cannot be damaged.
---@field call ffi.cdata* For this module's own use.
local Effect = { vars = vars }
Effect.__index = Effect

--- Heals an actor, unless it is dead or has no health.
---@param amount number
---@param actor haulcraft.ObjectId? The target, if left out.
function Effect:heal(amount, actor)
  check(C.hc_call_heal(self.call, actor or self.target or 0, amount))
end

--- Damages an actor, its shields first.
---@param amount number
---@param actor haulcraft.ObjectId? The target, if left out.
function Effect:damage(amount, actor)
  check(C.hc_call_damage(self.call, actor or self.target or 0, amount))
end

--- Adds items to an actor.
---@param items string An amount, such as "3 ore", for the main container.
---@param actor haulcraft.ObjectId? The target, if left out.
function Effect:give(items, actor)
  check(native.call(C.hc_call_give, self.call, actor or self.target or 0, word(items)))
end

--- Removes items from an actor.
---@param items string An amount from the main container.
---@param actor haulcraft.ObjectId? The target, if left out.
function Effect:take(items, actor)
  check(native.call(C.hc_call_take, self.call, actor or self.target or 0, word(items)))
end

--- Adds to an actor's wallet.
---@param currency string
---@param amount integer
---@param actor haulcraft.ObjectId? The target, if left out.
function Effect:credit(currency, amount, actor)
  check(C.hc_call_credit(self.call, actor or self.target or 0, word(currency), native.whole(amount)))
end

--- Takes from an actor's wallet.
---@param currency string
---@param amount integer
---@param actor haulcraft.ObjectId? The target, if left out.
function Effect:debit(currency, amount, actor)
  check(C.hc_call_debit(self.call, actor or self.target or 0, word(currency), native.whole(amount)))
end

--- Runs another of the content's effects on the same target.
---@param effect string
function Effect:run(effect)
  check(native.call(C.hc_call_run, self.call, word(effect)))
end

--- Emits a cue on the target.
---@param kind string Such as "sound".
---@param name string
function Effect:cue(kind, name)
  check(C.hc_call_cue(self.call, word(kind), word(name)))
end

--- A number from 1 to `sides`, from a random stream that is saved with the state.
---@param sides integer
---@return integer
function Effect:roll(sides)
  local roll = ffi.new("uint64_t[1]")
  check(C.hc_call_roll(self.call, native.whole(sides), roll))
  return tonumber(roll[0]) --[[@as integer]] + 1
end

--- Carries out any command that can be a step of `all`, and gives its count or the like, or true.
---@param verb string
---@param fields table<string, any>?
---@return any
function Effect:execute(verb, fields)
  local value = request(self.call, "execute", native.tagged("do", verb, fields)).value
  return value == nil or value
end

--- Sets a saved value, or with nil removes it.
---@param key string
---@param value any
---@param of haulcraft.ObjectId? The economy, if left out.
function Effect:set_var(key, value, of)
  request(self.call, "set_var", { key = key, value = value, of = of })
end

--- An actor as it is now: its `at`, `health`, `level`, `tags`, `wallet`, `containers`, `main` and `vars`.
---@param actor haulcraft.ObjectId? The target, if left out.
---@return table
function Effect:actor(actor)
  return request(self.call, "actor", { actor = actor })
end

--- A container as it is now.
---@param container haulcraft.ObjectId
---@return haulcraft.ContainerFacts
function Effect:container(container)
  return request(self.call, "container", { container = container })
end

local CLASSES = {
  route = Craft, validate = Craft, factors = Craft, finish = Craft,
  allows = Rule, way = Trip, reaches = Trip, judge = Sent,
  apply = Effect, before = Effect, after = Effect, holds = Effect,
}

---@param ask string
---@param call ffi.cdata*
---@return table
return function(ask, call)
  local context = request(call, "question")
  context.call = call
  return setmetatable(context, CLASSES[ask])
end
