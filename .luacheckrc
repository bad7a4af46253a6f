-- Settings for luacheck, which scripts/check-lua runs.
std = "lua54"
read_globals = { "coinop" }
max_line_length = 160
files["tools/bench/lua/love"] = { std = "luajit+love" }
