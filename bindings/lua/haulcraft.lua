-- Plain LuaJIT does not look for `haulcraft/init.lua` by itself.
---@module "haulcraft.init"
local haulcraft = require((...) .. ".init")
return haulcraft
