--- Reads the library's typed lists into tables, reusing the caller's.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
---@module "haulcraft.native"
local native = require(folder .. ".native")
local C, id, name = native.C, native.id, native.name

local lists = {}

-- A later library may have more, which read as "other".
local ROBOT_STATUS = { [0] = "idle", "working", "charging", "broken", "carried" }
local JOB_STATE = { [0] = "queued", "running", "paused", "blocked", "completed", "cancelled", "failed" }

---@class haulcraft.Position
---@field x number
---@field y number
---@field z number
---@field space string? None for the main space.

---@param row table
---@param at any
function lists.position(row, at)
  row.x, row.y, row.z, row.space = at.x, at.y, at.z, name(at.space)
end

---@class haulcraft.Stack
---@field item string? None in an empty slot.
---@field count integer
---@field durability integer?
---@field turns integer? Quarter turns, in a slot of a grid.
---@field contents haulcraft.ObjectId? The container that it is.

local function stack(row, from)
  row.item, row.count = name(from.item), tonumber(from.count)
  row.durability, row.contents = from.durability > 0 and from.durability or nil, id(from.contents)
end

---@param c_type string
---@param read fun(economy: ffi.cdata*, of: any, ...): integer
---@param fill fun(row: table, from: any)
---@return fun(economy: ffi.cdata*, into: table?, of: haulcraft.ObjectId?): table
local function reader(c_type, read, fill)
  local array, bytes = ffi.typeof(c_type .. "[?]"), ffi.sizeof(c_type)
  local capacity, count = 16, ffi.new("size_t[1]")
  local buffer = ffi.new(array, capacity)
  return function(economy, into, of)
    native.check(read(economy, of, buffer, bytes, capacity, count))
    local size = tonumber(count[0]) --[[@as integer]]
    if size > capacity then
      buffer, capacity = ffi.new(array, size * 2), size * 2
      native.check(read(economy, of, buffer, bytes, capacity, count))
    end
    into = into or {}
    for index = 1, size do
      into[index] = into[index] or {}
      fill(into[index], buffer[index - 1])
    end
    for index = #into, size + 1, -1 do into[index] = nil end
    return into
  end
end

lists.slots = reader("hc_stack", C.hc_read_slots, function(row, from)
  stack(row, from)
  row.turns = from.turns
end)

---@class haulcraft.Ground: haulcraft.Stack, haulcraft.Position
---@field id haulcraft.ObjectId
---@field claimed_by haulcraft.ObjectId? The robot that is coming for it.
---@field forbidden boolean

lists.ground = reader("hc_ground", function(economy, _, buffer, bytes, capacity, count)
  return C.hc_read_ground(economy, buffer, bytes, capacity, count)
end, function(row, from)
  row.id, row.claimed_by, row.forbidden = id(from.id), id(from.claimed_by), from.forbidden
  lists.position(row, from.at)
  stack(row, from)
end)

---@class haulcraft.Robot: haulcraft.Position
---@field id haulcraft.ObjectId
---@field cargo haulcraft.ObjectId
---@field user integer
---@field status "idle"|"working"|"charging"|"broken"|"carried"|"other"
---@field fuel_fraction number From 0 to 1.
---@field look string
---@field wearing string?
---@field light boolean
---@field solid boolean

lists.robots = reader("hc_robot", function(economy, _, buffer, bytes, capacity, count)
  return C.hc_read_robots(economy, buffer, bytes, capacity, count)
end, function(row, from)
  row.id, row.cargo, row.user = id(from.id), id(from.cargo), tonumber(from.user)
  row.status, row.fuel_fraction = ROBOT_STATUS[from.status] or "other", from.fuel_fraction
  row.look, row.wearing, row.light, row.solid = name(from.look), name(from.wearing), from.light, from.solid
  lists.position(row, from.at)
end)

---@class haulcraft.Job
---@field id haulcraft.ObjectId
---@field recipe string
---@field state "queued"|"running"|"paused"|"blocked"|"completed"|"cancelled"|"failed"|"other"
---@field reason string? The code of what blocked or failed it.
---@field count integer
---@field done integer
---@field progress number From 0 to 1.
---@field crafter haulcraft.ObjectId?
---@field bench haulcraft.ObjectId?

lists.jobs = reader("hc_job", function(economy, _, buffer, bytes, capacity, count)
  return C.hc_read_jobs(economy, buffer, bytes, capacity, count)
end, function(row, from)
  row.id, row.crafter, row.bench = id(from.id), id(from.crafter), id(from.bench)
  row.recipe, row.state, row.reason = name(from.recipe), JOB_STATE[from.state] or "other", name(from.reason)
  row.count, row.done, row.progress = tonumber(from.count), tonumber(from.done), from.progress
end)

return lists
