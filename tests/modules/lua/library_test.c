// The sandbox's library: the same answers as Lua's own, and fixed ones where Lua's may vary.
#include "stage.h"

#include <lauxlib.h>
#include <lualib.h>

// `try` notes what a call gives, or that it fails. The rest of the program is the same on both sides.
static const char prelude[] =
    "local answers = {}\n"
    "local function try(...)\n"
    "  local results = table.pack(pcall(...))\n"
    "  for i = 1, results.n do results[i] = ('%q'):format(results[i]) end\n"
    "  answers[#answers + 1] = results[1] == 'true' and table.concat(results, ' ') or 'fails'\n"
    "end\n";

static void assert_agrees_with_lua(const char *program) {
    tn_arena arena = {0};
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    const char *answer = "\nfor i, a in ipairs(answers) do answers[i] = ('%q'):format(a) end\n"
                         "local function escape(byte) return '\\\\' .. byte:byte() end\n"
                         "return (table.concat(answers, ','):gsub('[\\128-\\255]', escape))";
    ck_assert_msg(!luaL_dostring(lua, tn_arena_format(&arena, "%s%s%s", prelude, program, answer)), "%s",
                  lua_tostring(lua, -1));
    assert_runs(tn_arena_format(
        &arena,
        "%s%s\nfor i, wanted in ipairs { %s } do\n"
        "assert(answers[i] == wanted, ('%%d: %%s, not %%s'):format(i, answers[i], wanted)) end",
        prelude, program, lua_tostring(lua, -1)));
    lua_close(lua);
    tn_arena_free(&arena);
}

static const char *jumble(dice *d, tn_arena *arena, const char *const *pieces, uint32_t count,
                          uint32_t most) {
    const char *text = "";
    for (uint32_t left = roll(d, most + 1); left > 0; left--) {
        text = tn_arena_format(arena, "%s%s", text, pieces[roll(d, count)]);
    }
    return text;
}

START_TEST(patterns_match_as_in_lua) {
    static const char *const letters[] = {"a", "a", "b", "B", "1",     " ",    "(",
                                          ")", "]", "-", "^", "\\000", "\\200"};
    static const char *const parts[] = {
        "a",    "a",    "b",     ".",    ".",     "*",    "+",  "-",    "?",    "(",      ")",
        "()",   "(a*)", "(.)",   "^",    "$",     "%a",   "%A", "%d",   "%s",   "%p",     "%w",
        "%u",   "%l",   "%x",    "%c",   "%g",    "%1",   "%2", "%b()", "%baa", "%f[%w]", "%f[^a]",
        "[ab]", "[^a]", "[a-c]", "[]a]", "[%d-]", "[^]]", "[",  "]",    "%",    "%(",     "\\000",
    };
    static const char *const replacements[] = {"'<%0>'",      "'%1%%'", "'%2'", "'%'", "{ a = 1, b = false }",
                                               "string.upper"};
    dice d = {(uint64_t)_i};
    tn_arena arena = {0};
    const char *program =
        "local function case(text, pattern, at, with)\n"
        "  try(string.find, text, pattern, at) try(string.find, text, pattern, at, true)\n"
        "  try(string.match, text, pattern, at)\n"
        "  try(string.gsub, text, pattern, with) try(string.gsub, text, pattern, with, at)\n"
        "  try(function() for a, b in text:gmatch(pattern, at) do try(assert, a, b) end end)\n"
        "end\n";
    for (int i = 0; i < 250; i++) {
        const char *text = jumble(&d, &arena, letters, TN_COUNT(letters), 10);
        const char *pattern = jumble(&d, &arena, parts, TN_COUNT(parts), 4);
        const int at = roll(&d, 2) ? 1 : (int)roll(&d, 24) - 12;
        program = tn_arena_format(&arena, "%scase('%s', '%s', %d, %s)\n", program, text, pattern, at,
                                  replacements[roll(&d, TN_COUNT(replacements))]);
    }
    assert_agrees_with_lua(program);
    tn_arena_free(&arena);
}

START_TEST(classes_are_as_in_lua) {
    assert_agrees_with_lua(
        "local all = ''\n"
        "for byte = 0, 255 do all = all .. string.char(byte) end\n"
        "for name in ('acdglpsuwxACDGLPSUWXqQ.'):gmatch('.') do\n"
        "  try(string.gsub, all, '%' .. name, '') try(string.gsub, all, '[^%' .. name .. ']', '')\n"
        "end");
}

START_TEST(tables_are_edited_as_in_lua) {
    assert_agrees_with_lua(
        "local function case(size, edit, ...)\n"
        "  local t = {}\n"
        "  for i = 1, size do t[i] = i * 7 % 5 end\n"
        "  try(function(...) local result = edit(t, ...) return result == t or result end, ...)\n"
        "  try(table.unpack, t, -2, 12)\n"
        "end\n"
        "for size = 0, 4 do\n"
        "  case(size, table.insert, 9) case(size, table.remove) case(size, table.sort)\n"
        "  case(size, table.concat, ',') case(size, table.unpack) case(size, table.insert)\n"
        "  for a = -1, 6 do\n"
        "    case(size, table.insert, a, 9) case(size, table.remove, a)\n"
        "    for b = 0, 4 do case(size, table.move, a, 3, b) end\n"
        "  end\n"
        "end");
}

START_TEST(the_length_operator_is_as_in_lua) {
    assert_agrees_with_lua(
        "local t, own = { 1, 2, 'abc' }, setmetatable({}, { __len = function() return 'own' end })\n"
        "try(function() return#t, -#t, 2^#t, #t..#t, #t*2+1, not #t, #t[#t], #{}, #own, rawlen(t) end)\n"
        "try(function() return '#', \"\\\"#\", '\\\\', #'#', [[#]], [==[]]#]==], #[[\n#]] --[[ ' ]] + #t "
        "end)\n"
        "try(function() return --[=[ ]] \" ]=] #t -- it's #\n + #t end)\n"
        "try(function() return #nil end) try(function() return #1 end) try(function() return 2 ^ true end)\n"
        "local long = {} for i = 1, 600 do long[i] = i try(function() return #long end) end");
}

START_TEST(calls_and_formats_are_as_in_lua) {
    assert_agrees_with_lua("local named = setmetatable({}, { __tostring = function() return 'named' end })\n"
                           "try(string.format, '%d%%p %5s %-6s| %s %q', 1, 'a', named, nil, 'b')\n"
                           "try(string.format, '%s') try(string.format, '%') try(string.rep, 'a', 2, '-')\n"
                           "try(xpcall, math.max, print, 1, 2) try(xpcall, error, string.upper, 'no', 0)\n"
                           "try(pcall, error) try(pcall) try(tostring, named) try(tostring, 1.5)");
}

START_TEST(keys_come_in_a_fixed_order) {
    assert_runs(
        "local prop = tenon.find('prop')\n"
        "local t = { b = 1, ab = 1, a = 1, 1, 1, [-1] = 1, [1.5] = 1, [true] = 1, [false] = 1, [prop] = 1 }\n"
        "local by_pairs, by_next = '', ''\n"
        "for key in next, t do by_next = by_next .. tostring(key) .. ' ' end\n"
        "for key in pairs(t) do by_pairs = by_pairs .. tostring(key) .. ' ' t.b, t.c = nil, 1 end\n"
        "assert(by_next == '-1 1 1.5 2 a ab b false true demo:prop ', by_next)\n"
        "assert(by_pairs == '-1 1 1.5 2 a ab false true demo:prop ', by_pairs)\n"
        "assert(next({}) == nil)\n"
        "fails('only keys', pairs, { [{}] = 1 })\n"
        "fails('only keys', next, { [print] = 1 })");
}

START_TEST(sorting_is_stable) {
    assert_runs("for _, size in ipairs { 1, 2, 3, 7, 64, 1000 } do\n"
                "  local t = {}\n"
                "  for i = 1, size do t[i] = { rank = math.random(5), born = i } end\n"
                "  table.sort(t, function(a, b) return a.rank > b.rank end)\n"
                "  for i = 2, size do\n"
                "    local a, b = t[i - 1], t[i]\n"
                "    assert(a.rank > b.rank or a.rank == b.rank and a.born < b.born)\n"
                "  end\n"
                "end");
}

START_TEST(random_numbers_cover_their_range) {
    assert_runs(
        "local counts = {}\n"
        "for _ = 1, 3000 do\n"
        "  local n, fraction = math.random(-1, 1), math.random()\n"
        "  counts[n] = (counts[n] or 0) + 1\n"
        "  assert(fraction >= 0 and fraction < 1 and math.random(1) == 1)\n"
        "end\n"
        "for n, count in pairs(counts) do assert(math.abs(n) <= 1 and math.abs(count - 1000) < 150) end\n"
        "assert(math.random(0) ~= math.random(math.mininteger, math.maxinteger))\n"
        "fails('interval is empty', math.random, 2, 1)");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, patterns_match_as_in_lua, 0, seeds(12));
    tcase_add_test(tests, classes_are_as_in_lua);
    tcase_add_test(tests, tables_are_edited_as_in_lua);
    tcase_add_test(tests, the_length_operator_is_as_in_lua);
    tcase_add_test(tests, calls_and_formats_are_as_in_lua);
    tcase_add_test(tests, keys_come_in_a_fixed_order);
    tcase_add_test(tests, sorting_is_stable);
    tcase_add_test(tests, random_numbers_cover_their_range);
}
