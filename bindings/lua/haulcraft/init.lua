--- Haulcraft, the item economy of a game, for LuaJIT.
local ffi = require("ffi")
local folder = (...):gsub("/", "."):gsub("%.init$", "")
---@module "haulcraft.economy"
local new_economy = require(folder .. ".economy")
---@module "haulcraft.callbacks"
local callbacks = require(folder .. ".callbacks")
---@module "haulcraft.json"
local json = require(folder .. ".json")
---@module "haulcraft.native"
local native = require(folder .. ".native")
---@module "haulcraft.replica"
local replica = require(folder .. ".replica")
local C, check, word = native.C, native.check, native.word

local haulcraft = {
  --- The library's version.
  version = ffi.string(C.hc_version()),
  --- Marks an empty table as a list. Otherwise it is sent as a table of fields.
  ---@type fun(items: table): table
  list = json.list,
  --- Stands for null within a list.
  ---@type table
  null = json.null,
}

--- Loaded content, with its starting world. Many economies can share it.
---@class haulcraft.Content
---@field files string[] Those that were read, to watch for a hot reload.
---@field warnings string[]
---@field handle ffi.cdata* For this module's own use.
---@field effects haulcraft.Callback[] For this module's own use.

---@class haulcraft.EffectKind
---@field apply haulcraft.EffectCode
---@field fields string[]? The keys that an effect of this kind may have.
---@field needs_health boolean? Whether it runs only on a target that has health.

--- `before` gives false to skip what it wraps, or false and a reason to refuse. `after` runs even after a skip.
---@class haulcraft.DecoratorKind
---@field before haulcraft.EffectCode?
---@field after haulcraft.EffectCode?
---@field fields string[]? The keys that a decorator of this kind may have.

--- A test that a `conditional` makes when it has the condition's name as a key.
---@class haulcraft.ConditionKind
---@field holds haulcraft.EffectCode
---@field fields string[]? Its keys besides its name.

---@class haulcraft.LoadOptions
---@field files table<string, string>? Contents by path. With these, the disk is never read.
---@field content string[]? Extra content, such as mods, to be read after the loaded file's includes.
---@field effects table<string, haulcraft.EffectKind>? The game's own effect kinds.
---@field decorators table<string, haulcraft.DecoratorKind>?
---@field conditions table<string, haulcraft.ConditionKind>?

--- Loads a TOML or JSON file with its includes.
---@param path string
---@param options haulcraft.LoadOptions?
---@return haulcraft.Content?
---@return haulcraft.Refusal? # Every error in the files, with its line.
function haulcraft.load_content(path, options)
  options = options or {}
  local made, loaded = ffi.new("hc_loader *[1]"), ffi.new("hc_content *[1]")
  check(C.hc_loader_new(made))
  local loader, effects = ffi.gc(made[0], C.hc_loader_free), {}
  -- Giving no files is not leave to read the disk.
  if options.files then check(C.hc_loader_add_file(loader, "", nil, 0)) end
  for name, contents in pairs(options.files or {}) do
    check(C.hc_loader_add_file(loader, word(name), contents, #contents))
  end
  for _, name in ipairs(options.content or {}) do check(C.hc_loader_add_content(loader, word(name))) end
  local seams = { effect = options.effects, decorator = options.decorators, condition = options.conditions }
  for seam, kinds in pairs(seams) do
    for name, kind in pairs(kinds --[[@as table<string, table>]]) do
      local entry, fields = callbacks.keep(seam, kind), word(table.concat(kind.fields or {}, ","))
      effects[#effects + 1] = entry
      local needs_health = kind.needs_health == true
      check(C.hc_loader_add_kind(loader, seam, word(name), fields, needs_health, callbacks.entry, entry.key))
    end
  end

  local why = native.refusal(C.hc_content_load(loader, word(path), loaded))
  if why then return nil, why end
  local handle = ffi.gc(loaded[0], C.hc_content_free)
  check(C.hc_content_describe(handle, native.text))
  local about = native.answer()
  return { handle = handle, effects = effects, files = about.files, warnings = about.warnings }
end

--- Makes an empty economy. Install callbacks, then `populate` or `load` it.
---@param content haulcraft.Content
---@param seed integer? Where its random streams come from.
---@return haulcraft.Economy
function haulcraft.new_economy(content, seed)
  return new_economy(content, seed)
end

---@class haulcraft.PlanRequest
---@field goals string|string[] Such as "3 ingot".
---@field have string|string[]|nil What is in stock.
---@field raw string|string[]|nil Items and tags that are never crafted.
---@field prefer string|string[]|nil Recipes to use in place of their rivals.
---@field work integer? The bound on the search.

--- Works out the crafts that yield some goals, and gives what `haulcraft plan --json` prints.
---@param content haulcraft.Content
---@param request haulcraft.PlanRequest
---@return table?
---@return haulcraft.Refusal?
function haulcraft.plan(content, request)
  local lists = {}
  for key, value in pairs(request) do
    lists[key] = type(value) == "table" and next(value) == nil and json.list({}) or value
  end
  local why = native.refusal(C.hc_plan(content.handle, json.encode(lists), native.text))
  return not why and native.answer() or nil, why
end

--- The objects in an export, by their handles before it, and the links that it cut.
---@param exported string
---@param memory integer? The most bytes that reading it may take.
---@return { objects: integer[], cuts: { from: integer, to: integer, message: string }[] }?
---@return haulcraft.Refusal?
function haulcraft.describe_export(exported, memory)
  local why = native.refusal(C.hc_export_describe(exported, #exported, native.memory(memory), native.text))
  return not why and native.answer() or nil, why
end

--- Makes an empty replica, which waits for a feed's first update. It needs no content.
---@return haulcraft.Replica
function haulcraft.new_replica()
  return replica.new()
end

return haulcraft
