// A script that goes wrong is stopped and named, and the game goes on.
#include "stage.h"

static const char too_long[] = "quarter of a second";
static const char too_large[] = "256 MB";

static const struct {
    const char *body, *cause;
} faults[] = {
    {"self.absent.field = 1", "attempt to index a nil value (field 'absent')"},
    {"error({})", "no text"},
    {"local function f(...) return f(1, ...) + 1 end f()", "stack overflow"},
    {"math.pi = 3", "read-only"},
    {"while true do end", too_long},
    {"while true do pcall(function() while true do end end) end", too_long},
    {"xpcall(function() while true do end end, function() while true do end end)", too_long},
    {"pcall(function() local _ <close> = setmetatable({}, { __close = function() while true do end end }) "
     "while true do end end)",
     too_long},
    {"local _ = ('a'):rep(1e4):find('.-.-.-.-b$')", too_long},
    {"local _ = ('a'):rep(1e4):gsub('a*a*a*a*b', '')", too_long},
    {"table.move({}, 1, 1e15, 2)", too_long},
    {"table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, 1)", too_long},
    {"local _ = ('x'):rep(1e9)", too_large},
    {"while true do pcall(string.rep, 'x', 1e9) end", too_large},
};

START_TEST(a_fault_stops_only_that_script) {
    char callbacks[512];
    snprintf(callbacks, sizeof callbacks, "function s.tick(self) note(self, 'in')\n%s\nnote(self, 'out') end",
             faults[_i].body);
    game *g = stage_create(callbacks);
    write_script(g, "game/scripts/good.lua",
                 "function s.tick(self) self.state.n = (self.state.n or 0) + 1 note(self, self.state.n) end");
    game_start(g, "--seed 1");
    game_do(g, "spawn demo:props/prop good {'script': {'file': 'demo:scripts/good.lua'}}");
    game_do(g, "spawn demo:props/actor twin");
    game_do(g, "step 3");
    assert_contains(game_problems(g), "scripts/actor.lua:3");
    assert_contains(game_problems(g), faults[_i].cause);
    assert_diary(g, "actor", "in ");
    assert_diary(g, "twin", "");
    assert_diary(g, "good", "1 2 3 ");
    game_free(g);
}

START_TEST(a_hoard_is_stopped_and_its_room_given_back) {
    game *g =
        stage_create("function s.tick(self) table.insert(self.state, ('x'):rep(1 << 10):rep(1 << 13)) end");
    write_script(g, "game/scripts/good.lua",
                 "function s.tick(self) self.state.n = (self.state.n or 0) + 1\n"
                 "if tenon.tick() < 40 then return end\n"
                 "note(self, self.state.n, #('x'):rep(1 << 10):rep(1 << 15)) end");
    game_start(g, "--seed 1");
    game_do(g, "spawn demo:props/prop good {'script': {'file': 'demo:scripts/good.lua'}}");
    game_do(g, "step 41");
    assert_contains(game_problems(g), "actor.lua is stopped: took its package past 256 MB");
    assert_diary(g, "good", "41 33554432 ");
    game_free(g);
}

START_TEST(a_small_state_outlives_running_out_of_memory) {
    game *g =
        stage_start("function s.start(self) self.state.n = 5 end function s.tick() string.rep('x', 1e9) end");
    game_do(g, "step 1");
    assert_contains(game_problems(g), too_large);
    write_script(g, "game/scripts/actor.lua", "function s.tick(self) note(self, self.state.n) end");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_diary(g, "actor", "5 ");
    game_free(g);
}

START_TEST(endless_messages_are_stopped) {
    game *g = stage_start("function s.tick(self) self:send('tick') end");
    game_do(g, "step 2");
    assert_contains(game_problems(g), "scripts/actor.lua:2");
    assert_contains(game_problems(g), "too many messages");
    game_free(g);
}

START_TEST(endless_events_are_stopped) {
    game *g = stage_start("function s.tick(self) tenon.give() tenon.give() end s.gift = s.tick");
    game_do(g, "step 2");
    assert_contains(game_problems(g), "in one tick");
    game_free(g);
}

START_TEST(many_slow_callbacks_are_stopped) {
    game *g = stage_start("function s.start(self) for _ = 1, 10000 do self:send('dawdle') end end\n"
                          "function s.dawdle() for _ = 1, 4e6 do end end");
    game_do(g, "step 2");
    assert_contains(game_problems(g), "actor.lua is stopped: its callbacks took more than 2 seconds");
    game_free(g);
}

START_TEST(a_start_that_failed_is_run_again_once_mended) {
    game *g = stage_start("function s.start(self) self.state.n = 1 slef.state.m = 2 end");
    game_do(g, "step 2");
    assert_contains(game_problems(g), "slef");
    write_script(g, "game/scripts/actor.lua",
                 "function s.start(self) note(self, self.state.n) self.state.m = 2 end\n"
                 "function s.tick(self) note(self, self.state.m) end");
    game_do(g, "reload");
    game_do(g, "step 2");
    assert_diary(g, "actor", "nil 2 2 ");
    game_free(g);
}

START_TEST(a_stopped_script_runs_again_when_its_file_changes) {
    game *g = stage_start("function s.tick(self) self.state.n = 5 note(self, 'in') error('broken') end");
    game_do(g, "step 1");
    write_script(g, "game/scripts/other.lua", "");
    game_write(g, "game/props/prop.json", "{'probe': {'count': 1}, 'diary': {}}");
    game_do(g, "reload");
    game_do(g, "save slot");
    game_do(g, "load slot");
    game_do(g, "step 1");
    assert_contains(game_problems(g), "is stopped: broken");
    write_script(g, "game/scripts/actor.lua", "function s.tick(self) note(self, self.state.n) end");
    game_do(g, "reload");
    ck_assert_str_eq(game_problems(g), "");
    game_do(g, "step 1");
    assert_diary(g, "actor", "in 5 ");
    game_free(g);
}

START_TEST(a_fault_in_a_required_file_is_put_down_to_that_file) {
    game *g = stage_create("local util = require 'util' function s.tick(self) note(self, util.half()) end");
    game_write(g, "game/util.lua", "\xEF\xBB\xBF\r\n\r\nreturn { half = function(n) return n / 2 end }");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    assert_contains(game_problems(g), "util.lua:3");
    game_write(g, "game/util.lua", "return { half = function() error('no number', 2) end }");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_contains(game_problems(g), "scripts/actor.lua:2");
    game_write(g, "game/util.lua", "return { half = function() return 4 end }");
    game_do(g, "reload");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "actor", "4 ");
    game_free(g);
}

static const struct {
    const char *text, *cause;
} top_levels[] = {
    {"tenon.spawn()", "cannot touch the world"}, {"math.random()", "cannot touch the world"},
    {"tenon.give()", "cannot touch the world"},  {"while true do end", too_long},
    {"do return 1 end", "table of callbacks"},
};

START_TEST(a_top_level_is_held_to_its_limits) {
    game *g = stage_start(top_levels[_i].text);
    game_do(g, "step 2");
    assert_contains(game_problems(g), "scripts/actor.lua");
    assert_contains(game_problems(g), top_levels[_i].cause);
    game_free(g);
}

START_TEST(nothing_leads_out_of_the_sandbox) {
    assert_runs(
        "for _, name in ipairs { 'io', 'os', 'debug', 'package', 'coroutine', 'load', 'loadfile', 'dofile',\n"
        "                        'collectgarbage', 'warn' } do assert(_G[name] == nil, name) end\n"
        "assert(('').dump == nil and math.randomseed == nil)\n"
        "for _, value in ipairs { '', true, math, tenon, self, self.probe, tenon.vec() } do\n"
        "  assert(getmetatable(value) == false)\n"
        "end\n"
        "fails('read-only', function() math.pi = 3 end)\n"
        "fails('read-only', rawset, string, 'x', 1)\n"
        "fails('protected', setmetatable, tenon, {})\n"
        "fails('__gc', setmetatable, {}, { __gc = print })\n"
        "fails('__mode', setmetatable, {}, { __mode = 'k' })\n"
        "fails('address', string.format, '%10p', {})\n"
        "assert((''):rep(1e15) == '' and not ('a'):rep(1e6):find(('a'):rep(5e5) .. 'b', 1, true))");
}

START_TEST(a_package_cannot_reach_anothers_state) {
    game *g = stage_create("function s.tick(self) self.state.secret = 1 end");
    game_write(g, "mods/spy/mod.json", "{'id': 'spy', 'version': '1.0.0', 'depends': {'demo': '*'}}");
    write_script(g, "mods/spy/spy.lua", "function s.tick(self) note(self, tenon.find('actor').state) end");
    game_start(g, "--seed 1");
    game_do(g, "spawn demo:props/prop spy {'script': {'file': 'spy:spy.lua'}}");
    game_do(g, "step 1");
    assert_diary(g, "spy", "nil ");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_fault_stops_only_that_script, 0, TN_COUNT(faults));
    tcase_add_test(tests, a_hoard_is_stopped_and_its_room_given_back);
    tcase_add_test(tests, a_small_state_outlives_running_out_of_memory);
    tcase_add_test(tests, endless_messages_are_stopped);
    tcase_add_test(tests, endless_events_are_stopped);
    tcase_add_test(tests, many_slow_callbacks_are_stopped);
    tcase_add_test(tests, a_start_that_failed_is_run_again_once_mended);
    tcase_add_test(tests, a_stopped_script_runs_again_when_its_file_changes);
    tcase_add_test(tests, a_fault_in_a_required_file_is_put_down_to_that_file);
    tcase_add_loop_test(tests, a_top_level_is_held_to_its_limits, 0, TN_COUNT(top_levels));
    tcase_add_test(tests, nothing_leads_out_of_the_sandbox);
    tcase_add_test(tests, a_package_cannot_reach_anothers_state);
}
