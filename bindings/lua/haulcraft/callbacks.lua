--- Lua functions as routers, validators and effects.
---
--- LuaJIT has few callback slots and never collects them, so there is one of each type, and the
--- `user` pointer is a key to the Lua function.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
---@module "haulcraft.json"
local json = require(folder .. ".json")
---@module "haulcraft.native"
local native = require(folder .. ".native")
local C, check, word = native.C, native.check, native.word

local callbacks = {}

--- Whatever can still call a function holds its entry, so these references are weak.
---@class haulcraft.Callback
---@field run function
---@field key ffi.cdata*

---@type table<integer, haulcraft.Callback>
local entries = setmetatable({}, { __mode = "v" })
local last_key = 0

---@param run function
---@return haulcraft.Callback
function callbacks.keep(run)
  if type(run) ~= "function" then error("haulcraft: a callback must be a function", 3) end
  last_key = last_key + 1
  local entry = { run = run, key = ffi.cast("void *", last_key) }
  entries[last_key] = entry
  return entry
end

--- The saved values that a callback may depend on.
---@param self haulcraft.CraftContext|haulcraft.EffectContext
---@return { economy: table, crafter: table?, bench: table?, target: table?, item: table? }
local function vars(self)
  check(C.hc_call_vars(self.call, native.text))
  return native.answer()
end

--- Who crafts what, and where.
---@class haulcraft.CraftContext
---@field recipe string
---@field item string? The output that a router is asked about.
---@field station string?
---@field crafter haulcraft.ObjectId?
---@field bench haulcraft.ObjectId?
---@field package call ffi.cdata*
local Craft = { vars = vars }
Craft.__index = Craft

--- One application of an effect. If the rules refuse one of its actions, all of it is undone.
---@class haulcraft.EffectContext
---@field name string
---@field fields table<string, any>
---@field item string? The item that is being spent.
---@field user haulcraft.ObjectId?
---@field target haulcraft.ObjectId?
---@field health number The target's.
---@field max_health number 0 if the target cannot be damaged.
---@field package call ffi.cdata*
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
  check(C.hc_call_give(self.call, actor or self.target or 0, word(items)))
end

--- Removes items from an actor.
---@param items string An amount from the main container.
---@param actor haulcraft.ObjectId? The target, if left out.
function Effect:take(items, actor)
  check(C.hc_call_take(self.call, actor or self.target or 0, word(items)))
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

--- Text that C takes whatever it holds, for an error that must get through.
---@param why any
---@return string
local function reason(why)
  return (tostring(why):gsub("%z", " "))
end

---@param call ffi.cdata*
---@param craft any
---@return haulcraft.CraftContext
local function craft_of(call, craft)
  return setmetatable({
    call = call,
    recipe = native.name(craft.recipe),
    item = native.name(craft.item),
    station = native.name(craft.station),
    crafter = native.id(craft.crafter),
    bench = native.id(craft.bench),
  }, Craft)
end

--- No Lua error may unwind through the library, so each becomes `seam_failed`.
---@param c_type string
---@param body fun(run: function, call: ffi.cdata*, argument: any)
---@return ffi.cdata*
local function trampoline(c_type, body)
  local function run(user_data, call, argument)
    body(entries[tonumber(ffi.cast("uintptr_t", user_data))].run, call, argument)
  end
  return ffi.cast(c_type, function(user_data, call, argument)
    local done, why = pcall(run, user_data, call, argument)
    if done then return end
    local told, text = pcall(reason, why)
    if not told or C.hc_call_fail(call, text) ~= C.HC_OK then
      C.hc_call_fail(call, "it raised an error that is not text")
    end
  end)
end

--- Gives a container's name, or nothing to let the next router decide.
---@alias haulcraft.OutputRouter fun(craft: haulcraft.CraftContext): string?
callbacks.router = trampoline("hc_craft_fn", function(run, call, craft)
  local container = run(craft_of(call, craft))
  if container then check(C.hc_call_route(call, word(container))) end
end)

--- Gives nothing or true to allow; false and a reason to refuse; or the most units and a reason.
---@alias haulcraft.CraftValidator fun(craft: haulcraft.CraftContext): boolean|integer|nil, string?
callbacks.validator = trampoline("hc_craft_fn", function(run, call, craft)
  local verdict, why = run(craft_of(call, craft))
  if verdict == false then
    check(C.hc_call_refuse(call, reason(why or "it is not allowed")))
  elseif verdict ~= nil and verdict ~= true then
    check(C.hc_call_at_most(call, native.whole(verdict), reason(why or "that is too many")))
  end
end)

--- Acts through `effect`. It may give false and a reason to refuse.
---@alias haulcraft.EffectCode fun(effect: haulcraft.EffectContext): boolean?, string?
callbacks.effect = trampoline("hc_effect_fn", function(run, call, effect)
  local verdict, why = run(setmetatable({
    call = call,
    name = native.name(effect.name),
    fields = json.decode(ffi.string(effect.fields)),
    item = native.name(effect.item),
    user = native.id(effect.user),
    target = native.id(effect.target),
    health = effect.health,
    max_health = effect.max_health,
  }, Effect))
  if verdict == false then check(C.hc_call_refuse(call, reason(why or "it is not allowed"))) end
end)

return callbacks
