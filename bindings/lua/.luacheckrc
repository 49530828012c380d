std = "luajit"
max_line_length = 120
files["love-example"] = { std = "luajit+love" }
