--- JSON for the library's commands and answers. The usual Lua modules write numbers with 14 digits,
--- which would spoil a handle.
local json = {}

local LIST = {}

--- Stands for null within a list. In a table's field, null is nil.
json.null = setmetatable({}, { __tostring = function() return "null" end })

--- Marks a table as a list, which matters only when it is empty.
---@generic T: table
---@param items T
---@return T
function json.list(items)
  return setmetatable(items, LIST)
end

local MAX_DEPTH = 100

---@param text string
---@return string
local function quote(text)
  local escaped = text:gsub('[%z\1-\31"\\]', function(char) return ("\\u%04x"):format(char:byte()) end)
  return '"' .. escaped .. '"'
end

---@param number number
---@return string
local function spell_number(number)
  if number ~= number or math.abs(number) == math.huge then
    error(("%s cannot be sent to Haulcraft"):format(number), 0)
  end
  local whole = number == math.floor(number) and math.abs(number) < 2 ^ 63
  return (whole and "%d" or "%.17g"):format(number)
end

local write

---@param value table
---@param depth integer
---@return string
local function write_table(value, depth)
  if depth > MAX_DEPTH then error("a table is nested too deeply, or holds itself", 0) end
  local is_list = value[1] ~= nil or (getmetatable(value) == LIST and next(value) == nil)
  local parts, size = {}, 0
  for key, field in pairs(value) do
    size = size + 1
    if is_list and value[size] ~= nil then
      parts[size] = write(value[size], depth + 1)
    elseif not is_list and type(key) == "string" then
      parts[size] = quote(key) .. ":" .. write(field, depth + 1)
    else
      error("a table must be a list without holes, or have only strings as keys", 0)
    end
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

---@param value any
---@param depth integer
---@return string
function write(value, depth)
  local kind = type(value)
  if kind == "string" then return quote(value) end
  if kind == "number" then return spell_number(value) end
  if kind == "boolean" or value == json.null then return tostring(value) end
  if kind == "table" then return write_table(value, depth) end
  local digits = kind == "cdata" and tostring(value):match("^(%-?%d+)U?LL$")
  return digits or error(("a %s cannot be sent to Haulcraft"):format(kind), 0)
end

---@param value any
---@return string
function json.encode(value)
  return write(value, 0)
end

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { t = { true, 4 }, f = { false, 5 }, n = { json.null, 4 } }

---@param text string
---@param at integer Just after the opening quote.
---@return string, integer
local function read_string(text, at)
  local parts = {}
  while true do
    local stop = assert(text:find('["\\]', at))
    parts[#parts + 1] = text:sub(at, stop - 1)
    if text:sub(stop, stop) == '"' then return table.concat(parts), stop + 1 end
    local letter = text:sub(stop + 1, stop + 1)
    if letter == "u" then
      -- The library writes this form for control characters alone.
      parts[#parts + 1], at = string.char(tonumber(text:sub(stop + 2, stop + 5), 16)), stop + 6
    else
      parts[#parts + 1], at = ESCAPES[letter] or letter, stop + 2
    end
  end
end

---@param text string
---@param at integer
---@return any, integer
local function read(text, at)
  local first = text:sub(at, at)
  if first == '"' then return read_string(text, at + 1) end
  if WORDS[first] then return WORDS[first][1], at + WORDS[first][2] end
  if first ~= "[" and first ~= "{" then
    local digits = assert(text:match("^[-+%d.eE]+", at))
    return tonumber(digits), at + #digits
  end

  local result = first == "[" and json.list({}) or {}
  if text:find("^[%]}]", at + 1) then return result, at + 2 end
  repeat
    local key, value
    if first == "{" then key, at = read_string(text, at + 2) end
    value, at = read(text, at + 1)
    if not key then
      result[#result + 1] = value
    elseif value ~= json.null then
      result[key] = value
    end
  until text:sub(at, at) ~= ","
  return result, at + 1
end

--- Reads the library's own JSON, which has no spaces. It is not for files.
---@param text string
---@return any
function json.decode(text)
  local value = read(text, 1)
  if value == json.null then return nil end
  return value
end

return json
