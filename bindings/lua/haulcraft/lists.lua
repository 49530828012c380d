--- Reads the library's typed lists into tables, reusing the caller's.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
---@module "haulcraft.native"
local native = require(folder .. ".native")
local C, id, name = native.C, native.id, native.name

local lists = {}

local ROBOT_STATUS = { [0] = "idle", "working", "charging", "broken", "carried" }
local JOB_STATE = { [0] = "queued", "running", "paused", "blocked", "completed", "cancelled", "failed" }

---@class haulcraft.Place
---@field x number
---@field y number
---@field z number
---@field space string? None for the main space.

---@param row table
---@param at any
function lists.place(row, at)
  row.x, row.y, row.z, row.space = at.x, at.y, at.z, name(at.space)
end

---@class haulcraft.Stack
---@field item string? None in an empty slot.
---@field count integer
---@field durability integer?
---@field turns integer Quarter turns in a grid.
---@field contents haulcraft.Id? The container that it is.

local function stack(row, from)
  row.item, row.count, row.turns = name(from.item), tonumber(from.count), from.turns
  row.durability, row.contents = from.durability > 0 and from.durability or nil, id(from.contents)
end

---@param c_type string
---@param read fun(economy: ffi.cdata*, buffer: ffi.cdata*, capacity: integer, count: ffi.cdata*, of: any): any
---@param fill fun(row: table, from: any)
---@return fun(economy: ffi.cdata*, into: table?, of: haulcraft.Id?): table
local function reader(c_type, read, fill)
  local array = ffi.typeof(c_type .. "[?]")
  local capacity, count = 16, ffi.new("size_t[1]")
  local buffer = ffi.new(array, capacity)
  return function(economy, into, of)
    native.check(read(economy, buffer, capacity, count, of))
    local size = tonumber(count[0]) --[[@as integer]]
    if size > capacity then
      buffer, capacity = ffi.new(array, size * 2), size * 2
      native.check(read(economy, buffer, capacity, count, of))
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

lists.slots = reader("hc_stack", function(economy, buffer, capacity, count, container)
  return C.hc_read_slots(economy, container, buffer, capacity, count)
end, stack)

---@class haulcraft.Ground: haulcraft.Stack, haulcraft.Place
---@field id haulcraft.Id

lists.ground = reader("hc_ground", function(economy, buffer, capacity, count)
  return C.hc_read_ground(economy, buffer, capacity, count)
end, function(row, from)
  row.id = id(from.id)
  lists.place(row, from.at)
  stack(row, from.stack)
end)

---@class haulcraft.Robot: haulcraft.Place
---@field id haulcraft.Id
---@field cargo haulcraft.Id
---@field user integer
---@field status "idle"|"working"|"charging"|"broken"|"carried"
---@field fuel number From 0 to 1.
---@field look string
---@field hat string?
---@field light boolean
---@field solid boolean

lists.robots = reader("hc_robot", function(economy, buffer, capacity, count)
  return C.hc_read_robots(economy, buffer, capacity, count)
end, function(row, from)
  row.id, row.cargo, row.user = id(from.id), id(from.cargo), tonumber(from.user)
  row.status, row.fuel = ROBOT_STATUS[tonumber(from.status)], from.fuel
  row.look, row.hat, row.light, row.solid = name(from.look), name(from.hat), from.light, from.solid
  lists.place(row, from.at)
end)

---@class haulcraft.Job
---@field id haulcraft.Id
---@field recipe string
---@field state "queued"|"running"|"paused"|"blocked"|"completed"|"cancelled"|"failed"
---@field reason string? The code of what blocked or failed it.
---@field count integer
---@field done integer
---@field progress number From 0 to 1.
---@field crafter haulcraft.Id?
---@field bench haulcraft.Id?

lists.jobs = reader("hc_job", function(economy, buffer, capacity, count)
  return C.hc_read_jobs(economy, buffer, capacity, count)
end, function(row, from)
  row.id, row.crafter, row.bench = id(from.id), id(from.crafter), id(from.bench)
  row.recipe, row.state, row.reason = name(from.recipe), JOB_STATE[tonumber(from.state)], name(from.reason)
  row.count, row.done, row.progress = tonumber(from.count), tonumber(from.done), from.progress
end)

return lists
