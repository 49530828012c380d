--- Finds the shared library, and turns its statuses into Lua errors.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local header = require(folder .. ".header") --[[@as { abi_version: integer, declarations: string }]]
---@module "haulcraft.json"
local json = require(folder .. ".json")

local native = {}

--- Why a call failed. A refusal also has its own fields, such as `wanted` and `available`.
---@class haulcraft.Refusal
---@field code string A stable word, such as "no_space" or "bad_content".
---@field message string
---@field [string] any
local Refusal = {
  __tostring = function(self) return self.message end,
  __concat = function(left, right) return tostring(left) .. tostring(right) end,
}

local FILE = ({ Windows = "haulcraft_ffi.dll", OSX = "libhaulcraft_ffi.dylib" })[ffi.os]
  or "libhaulcraft_ffi.so"

---@return ffi.namespace*
local function open()
  local chosen = os.getenv("HAULCRAFT_LIBRARY")
  if chosen then return ffi.load(chosen) end
  local love = rawget(_G, "love")
  local paths = { "./" .. FILE, FILE }
  if love and love.filesystem then
    paths = {
      love.filesystem.getSource() .. "/" .. FILE,
      love.filesystem.getSourceBaseDirectory() .. "/" .. FILE,
      FILE,
    }
  end
  local reasons = {}
  for index, path in ipairs(paths) do
    local found, library = pcall(ffi.load, path)
    if found then return library end
    reasons[index] = tostring(library)
  end
  error(("cannot load %s. Put it beside your game with `cargo run -p haulcraft-assemble -- love FOLDER`, "
    .. "or name it in HAULCRAFT_LIBRARY.\n%s"):format(FILE, table.concat(reasons, "\n")), 0)
end

-- A game that reloads its modules runs this twice, and C types cannot be declared again.
if not pcall(ffi.typeof, "hc_status") then ffi.cdef(header.declarations) end
local C = open()
if C.hc_abi_version() < header.abi_version then
  error(("%s has ABI %d, but this module needs %d or later"):format(FILE, C.hc_abi_version(), header.abi_version))
end
native.C = C

--- Calls a function that may call back. LuaJIT aborts if compiled code does that.
---@param c_function ffi.cdata*|function
---@return integer status
function native.call(c_function, ...)
  local status = c_function(...)
  return status
end
jit.off(native.call)

--- Gives nil for success and the error for what a game must expect, and raises any other.
---@param status integer
---@return haulcraft.Refusal?
function native.refusal(status)
  if status == C.HC_OK then return nil end
  if status == C.HC_REFUSED or status == C.HC_BAD_CONTENT or status == C.HC_BAD_SAVE then
    return setmetatable(json.decode(ffi.string(C.hc_last_error_json())), Refusal)
  end
  error("haulcraft: " .. ffi.string(C.hc_last_error()), 3)
end

--- Raises any failure.
---@param status integer
function native.check(status)
  if status ~= C.HC_OK then error("haulcraft: " .. ffi.string(C.hc_last_error()), 3) end
end

--- A name or a path for C, which would stop reading it at a zero byte.
---@param text string
---@return string
function native.word(text)
  if type(text) ~= "string" or text:find("\0", 1, true) then
    error(("haulcraft: expected a string without a zero byte, not %q"):format(tostring(text)), 3)
  end
  return text
end

--- A count for C, which would wrap a negative one round.
---@param number number
---@return integer
function native.whole(number)
  if type(number) ~= "number" or not (number >= 0 and number <= 2 ^ 53 and number % 1 == 0) then
    error(("haulcraft: expected a whole number from 0 up, not %s"):format(tostring(number)), 3)
  end
  return number --[[@as integer]]
end

--- A command or a query: a copy of `fields`, with its word under the key `tag`.
---@param tag "do"|"get"
---@param word string
---@param fields table<string, any>?
---@return table<string, any>
function native.tagged(tag, word, fields)
  local result = {}
  for key, value in pairs(fields or {}) do result[key] = value end
  result[tag] = native.word(word)
  return result
end

--- A bound on memory for C, to which 0 means the default.
---@param bytes integer?
---@return integer
function native.memory(bytes)
  return bytes and math.max(native.whole(bytes), 1) or 0
end

--- Where the library puts the text that it lends.
native.text = ffi.new("hc_text") --[[@as { data: ffi.cdata*, length: integer }]]

---@return string
function native.bytes()
  return ffi.string(native.text.data, native.text.length)
end

---@return any
function native.answer()
  return json.decode(native.bytes())
end

---@param pointer ffi.cdata*
---@return string?
function native.name(pointer)
  return pointer ~= nil and ffi.string(pointer) or nil
end

---@param bits ffi.cdata*
---@return haulcraft.ObjectId?
function native.id(bits)
  return bits ~= 0 and tonumber(bits) --[[@as integer]] or nil
end

return native
