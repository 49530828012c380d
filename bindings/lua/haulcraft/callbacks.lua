--- Lua functions as seams.
---
--- LuaJIT has few callback slots and never collects them, so there is only one, and the `user_data`
--- pointer is a key to the Lua functions.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
---@module "haulcraft.contexts"
local context_of = require(folder .. ".contexts")
---@module "haulcraft.json"
local json = require(folder .. ".json")
---@module "haulcraft.native"
local native = require(folder .. ".native")
local C, check = native.C, native.check

local callbacks = {}

--- Gives a container's name, or nothing to let the next router decide.
---@alias haulcraft.OutputRouter fun(craft: haulcraft.CraftContext): string|haulcraft.ObjectId|nil

--- Gives nothing or true to allow; false and a reason to refuse; or the most units and a reason.
---@alias haulcraft.CraftValidator fun(craft: haulcraft.CraftContext): boolean|integer|nil, string?

---@class haulcraft.CraftModifier
---@field factors (fun(craft: haulcraft.CraftContext): { time: number?, cost: number?, output: number? }?)?
---@field finish (fun(output: haulcraft.FinishContext): table?)? Gives new data for an output.

--- Gives how many more like the stack may enter: false is none, and true or nothing is any.
---@alias haulcraft.ContainerRule fun(entry: haulcraft.RuleContext): integer|boolean|nil

--- `way` gives the corners; "host" to walk it yourself; false for no way; or nothing for the shortest.
---@class haulcraft.Navigator
---@field way fun(trip: haulcraft.TripContext): number[][]|"host"|false|nil
---@field reaches (fun(trip: haulcraft.TripContext): boolean?)? Asked of every candidate for work.

--- Only true allows the command. False may come with a reason.
---@alias haulcraft.Authority fun(sent: haulcraft.CommandContext): boolean?, string?

--- Acts through `effect`. It may give false and a reason to refuse.
---@alias haulcraft.EffectCode fun(effect: haulcraft.EffectContext): boolean?, string?

--- Whatever can still call a function holds its entry, so these references are weak.
---@class haulcraft.Callback
---@field code table<string, function> By what it is asked.
---@field key ffi.cdata*

---@type table<integer, haulcraft.Callback>
local entries = setmetatable({}, { __mode = "v" })
local last_key = 0

--- The functions of each seam, of which it needs at least one.
local ASKS = {
  router = { "route" },
  validator = { "validate" },
  modifier = { "factors", "finish" },
  rule = { "allows" },
  navigator = { "way", "reaches" },
  authority = { "judge" },
  effect = { "apply" },
  decorator = { "before", "after" },
  condition = { "holds" },
}

---@param seam string
---@param functions table
---@return haulcraft.Callback
function callbacks.keep(seam, functions)
  local code = {}
  for _, ask in ipairs(type(functions) == "table" and ASKS[seam] or {}) do
    code[ask] = functions[ask]
    if code[ask] ~= nil and type(code[ask]) ~= "function" then error("haulcraft: a callback must be a function", 3) end
  end
  if not next(code) then
    error(("haulcraft: this %s needs a function to %s with"):format(seam, table.concat(ASKS[seam], " or ")), 3)
  end
  last_key = last_key + 1
  local entry = { code = code, key = ffi.cast("void *", last_key) }
  entries[last_key] = entry
  return entry
end

--- Text that C takes whatever it holds, for an error that must get through.
---@param why any
---@return string
local function reason(why)
  return (tostring(why):gsub("%z", " "))
end

--- Where false alone is a refusal. Elsewhere it is an answer, unless a reason comes with it.
local FALSE_REFUSES = { validate = true, judge = true, apply = true, after = true }
local MAY_REFUSE = { before = true, holds = true }

local function run(user_data, call, word)
  local ask = ffi.string(word)
  local code = entries[tonumber(ffi.cast("uintptr_t", user_data))].code[ask]
  if not code then return end
  local answer, why = code(context_of(ask, call))
  if answer == false and (FALSE_REFUSES[ask] or (MAY_REFUSE[ask] and why ~= nil)) then
    return check(C.hc_call_refuse(call, reason(why or "it is not allowed")))
  elseif ask == "validate" and answer ~= nil and answer ~= true then
    answer = { at_most = native.whole(answer), reason = reason(why or "that is too many") }
  elseif ask == "holds" then
    answer = not not answer
  elseif ask == "apply" or ask == "after" then
    answer = nil
  end
  if answer ~= nil then check(C.hc_call_answer(call, json.encode(answer))) end
end

--- No Lua error may unwind through the library, so each becomes `seam_failed`.
callbacks.entry = ffi.cast("hc_seam_fn", function(user_data, call, ask)
  local done, why = pcall(run, user_data, call, ask)
  if done then return end
  local told, text = pcall(reason, why)
  if not told or C.hc_call_fail(call, text) ~= C.HC_OK then
    C.hc_call_fail(call, "it raised an error that is not text")
  end
end)

return callbacks
