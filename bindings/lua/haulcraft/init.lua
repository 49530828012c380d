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

---@class haulcraft.LoadOptions
---@field files table<string, string>? Contents by path. With these, the disk is never read.
---@field content string[]? Extra content, such as mods, to be read after the loaded file's includes.
---@field effects table<string, haulcraft.EffectKind>? The game's own effect kinds.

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
  for name, kind in pairs(options.effects or {}) do
    local entry, fields = callbacks.keep(kind.apply), word(table.concat(kind.fields or {}, ","))
    effects[#effects + 1] = entry
    local needs_health = kind.needs_health == true
    check(C.hc_loader_add_effect(loader, word(name), fields, needs_health, callbacks.effect, entry.key))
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

return haulcraft
