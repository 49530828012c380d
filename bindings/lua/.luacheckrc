std = "luajit"
max_line_length = 120
files["haulcraft/types.lua"] = { max_line_length = false, unused_args = false, ignore = { "241" } }
files["love-example"] = { std = "luajit+love" }
