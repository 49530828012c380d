--- A server's feeds, and a client's replica.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
---@module "haulcraft.json"
local json = require(folder .. ".json")
---@module "haulcraft.native"
local native = require(folder .. ".native")
local C, check, text = native.C, native.check, native.text

local replica = {}

--- What a client may see from outside, and what is open to it.
---@class haulcraft.Sight
---@field around haulcraft.ObjectId? An actor, who sees all within `radius`, and into what is within `reach`.
---@field radius number?
---@field reach number?
---@field see haulcraft.ObjectId[]?
---@field open haulcraft.ObjectId[]?
---@field hide haulcraft.ObjectId[]? Takes back what the others show.

--- Makes the updates for one client.
---@class haulcraft.Feed
---@field package economy ffi.cdata*
---@field package number ffi.cdata*
local Feed = {}
Feed.__index = Feed

---@param economy ffi.cdata*
---@return haulcraft.Feed
function replica.open_feed(economy)
  local out = ffi.new("uint64_t[1]")
  check(C.hc_feed_open(economy, out))
  return setmetatable({ economy = economy, number = out[0] }, Feed)
end

--- The next text to send, reliably and in order. Its events still wait for `drain_events`.
---@param sight haulcraft.Sight
---@return string
function Feed:update(sight)
  check(C.hc_feed_update(self.economy, self.number, json.encode(sight), text))
  return native.bytes()
end

--- Makes the next update a snapshot: for a client that connects again, or has lost one.
function Feed:restart()
  check(C.hc_feed_restart(self.economy, self.number))
end

--- Stops keeping events for it.
function Feed:close()
  check(C.hc_feed_close(self.economy, self.number))
end

--- A client's read-only copy of the objects that it may see.
---@class haulcraft.Replica
---@field package handle ffi.cdata*
local Replica = {}
Replica.__index = Replica

---@return haulcraft.Replica
function replica.new()
  local out = ffi.new("hc_replica *[1]")
  check(C.hc_replica_new(out))
  return setmetatable({ handle = ffi.gc(out[0], C.hc_replica_free) }, Replica)
end

--- What an update brought.
---@class haulcraft.News
---@field tick integer
---@field ticks_per_second integer
---@field snapshot boolean Whether it replaced all that the replica had.
---@field events table[]
---@field whole haulcraft.ObjectId[] Those that came into sight, or changed in a way that no event tells.
---@field gone haulcraft.ObjectId[]

--- Takes a feed's next update, or refuses it as "out_of_order" or "bad_update".
---@param update string
---@return haulcraft.News?
---@return haulcraft.Refusal?
function Replica:apply(update)
  -- A zero would end the text early, so it becomes a character that no JSON may hold either.
  local why = native.refusal(C.hc_replica_apply(self.handle, (update:gsub("%z", "\1")), text))
  return not why and native.answer() or nil, why
end

--- An object as a client sees it, with the fields of its type.
---@class haulcraft.Seen
---@field id haulcraft.ObjectId
---@field type "container"|"ground"|"actor"|"bench"|"job"|"robot"|"pickup"
---@field name string?
---@field open boolean Whether the client is shown what it holds and knows.
---@field [string] any

--- One object, if it is in sight.
---@param id haulcraft.ObjectId
---@param ticks number? Robots and gauges are as they will be this long after the last update.
---@return haulcraft.Seen?
function Replica:object(id, ticks)
  if id == 0 then return nil end
  check(C.hc_replica_read(self.handle, native.whole(id), ticks or 0, text))
  return native.answer()
end

--- Every object in sight.
---@param ticks number?
---@return haulcraft.Seen[]
function Replica:objects(ticks)
  check(C.hc_replica_read(self.handle, 0, ticks or 0, text))
  return native.answer()
end

return replica
