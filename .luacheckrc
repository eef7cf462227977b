-- What the sandbox gives a package's scripts: see docs/scripts.md.
stds.tenon = {
    read_globals = {
        "_G", "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "print",
        "rawequal", "rawget", "rawlen", "rawset", "require", "select", "setmetatable", "tonumber", "tostring",
        "type", "xpcall",
        math = { other_fields = true },
        string = { other_fields = true },
        table = { other_fields = true },
        tenon = { other_fields = true },
    },
}

std = "tenon"
max_line_length = 110
exclude_files = { "build*/" }
ignore = { "212/self" } -- Every callback is handed its entity.
files["samples/outpost/source"] = { std = "lua54" } -- Run by lua5.4, not by the engine.
files["tests/bench/*/love"] = { std = "luajit+love" }
