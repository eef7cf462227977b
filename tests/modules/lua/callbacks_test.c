// Which callbacks run, and when.
#include "stage.h"

START_TEST(start_comes_once_before_the_first_tick) {
    game *g = stage_start("function s.start(self) note(self, 'start') end\n"
                          "function s.tick(self, dt) note(self, tenon.tick(), dt == 1 / 60) end");
    assert_diary(g, "actor", "");
    game_do(g, "step 1");
    game_do(g, "save slot");
    game_start(g, "--seed 1");
    game_do(g, "load slot");
    game_do(g, "step 1");
    write_script(
        g, "game/scripts/actor.lua",
        "function s.start(self) note(self, 'again') end function s.tick(self) note(self, 'new') end");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_diary(g, "actor", "start 0 true 1 true new ");
    game_do(g, "reset actor");
    game_do(g, "step 1");
    assert_diary(g, "actor", "again new ");
    game_free(g);
}

START_TEST(a_syntax_error_is_found_at_load) {
    game *g = game_create();
    game_write(g, "game/scripts/bad.lua", "\xEF\xBB\xBFlocal a = 1\r\n\r\nlocal = 2\r\n");
    assert_contains(game_check(g), "scripts/bad.lua:3");
    assert_contains(game_check(g), "<name> expected");
    game_write(g, "game/scripts/bad.lua", "\x1bLua");
    assert_contains(game_check(g), "source text");
    game_write_bytes(g, "game/scripts/bad.lua", "\xFF\xFE-\0-\0", 6);
    assert_contains(game_check(g), "save the file as UTF-8");
    game_write(g, "game/scripts/bad.lua", "\xEF\xBB\xBFlocal a = 1\r\nreturn { a } -- tenon.");
    game_write(g, "game/scripts/empty.lua", "%s", "");
    ck_assert_str_eq(game_check(g), "");
    game_free(g);
}

START_TEST(a_bad_edit_leaves_the_old_script_running) {
    game *g = stage_start("function s.tick(self) note(self, 'old') end");
    write_script(g, "game/scripts/actor.lua", "function s.tick(self");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_contains(game_problems(g), "scripts/actor.lua:3");
    assert_diary(g, "actor", "old ");
    game_free(g);
}

static void add_component_script(game *g, const char *mod, const char *callbacks) {
    char path[64];
    snprintf(path, sizeof path, "mods/%s/mod.json", mod);
    game_write(g, path, "{'id': '%s', 'version': '1.0.0', 'depends': {'demo': '*'}}", mod);
    snprintf(path, sizeof path, "mods/%s/components/perk.json", mod);
    game_write(g, path, "{'script': 'perk.lua'}");
    snprintf(path, sizeof path, "mods/%s/patches/demo/props/actor.json", mod);
    game_write(g, path, "{'perk': {}}");
    snprintf(path, sizeof path, "mods/%s/perk.lua", mod);
    write_script(g, path, callbacks);
}

START_TEST(each_mod_adds_behaviour_with_a_state_of_its_own) {
    game *g = stage_start("function s.tick(self) note(self, 'game', self.state.n) end");
    add_component_script(g, "zest",
                         "function s.tick(self) self.state.n = (self.state.n or 0) + 10\n"
                         "note(self, self.state.n) end");
    game_do(g, "reload");
    game_do(g, "step 1");
    add_component_script(g, "able",
                         "function s.start(self) self.state.n = 1 end\n"
                         "function s.tick(self) note(self, self.state.n) end");
    game_do(g, "reload");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "actor", "game nil 10 game nil 1 20 ");
    game_free(g);
}

START_TEST(state_lies_dormant_with_its_mod) {
    static const char counter[] = "function s.start(self) self.state.n = 0 end\n"
                                  "function s.tick(self) self.state.n = self.state.n + 1\n"
                                  "note(self, self.state.n) end";
    game *g = stage_create("");
    add_component_script(g, "zest", counter);
    game_write(g, "mods/zest/patches/demo/scenes/main.json",
               "{'entities': {'own': {'perk': {}, 'diary': {}}}}");
    game_start(g, "--seed 1");
    game_do(g, "step 2");
    game_delete(g, "mods/zest");
    game_do(g, "reload");
    game_do(g, "step 100");
    if (_i) {
        game_do(g, "save slot");
        game_start(g, "--seed 1");
        game_do(g, "load slot");
    }
    add_component_script(g, "zest", counter);
    game_write(g, "mods/zest/patches/demo/scenes/main.json",
               "{'entities': {'own': {'perk': {}, 'diary': {}}}}");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_diary(g, "actor", "1 2 3 ");
    assert_diary(g, "zest:own", "1 2 3 ");
    game_free(g);
}

START_TEST(a_component_that_is_added_again_starts_again) {
    game *g = stage_create("function s.tick(self) if not self.flash then self.flash = {} end end");
    game_write(g, "game/components/flash.json", "{'script': 'flash.lua'}");
    write_script(g, "game/flash.lua",
                 "function s.start(self) note(self, self.state.n) self.state.n = 1 end\n"
                 "function s.tick(self) self.flash = nil note(self, self.state) end");
    game_start(g, "--seed 1");
    game_do(g, "step 4");
    assert_diary(g, "actor", "nil nil nil nil ");
    game_free(g);
}

START_TEST(always_runs_while_paused) {
    game *g = stage_start("function s.always(self)\n"
                          "  note(self, tenon.paused() and 'paused' or 'always')\n"
                          "  if tenon.tick() == 2 then tenon.pause(false) end\n"
                          "end\n"
                          "function s.tick(self) note(self, 'tick') tenon.pause(tenon.tick() == 0) end");
    game_do(g, "step 4");
    assert_diary(g, "actor", "always tick paused paused tick always tick ");
    game_free(g);
}

START_TEST(an_event_calls_the_scripts_of_its_entities) {
    game *g = stage_start("function s.start(self)\n"
                          "  if self.name == 'demo:actor' then\n"
                          "    tenon.give(self, tenon.spawn('props/actor', nil, 'twin'), { 1, 2 })\n"
                          "  end\n"
                          "  note(self, 'start')\n"
                          "end\n"
                          "function s.gift(self, ...) note(self, ...) end");
    game_do(g, "step 1");
    assert_diary(g, "actor", "start demo:twin (1.0, 2.0) giver ");
    assert_diary(g, "twin", "start demo:actor (1.0, 2.0) taker ");
    game_free(g);
}

START_TEST(both_sides_of_a_touch_see_each_other) {
    game *g = stage_start("function s.touch(self, other)\n"
                          "  note(tenon.find('prop'), other.probe.count)\n"
                          "  self:remove()\n"
                          "end");
    for (int i = 1; i <= 3; i++) {
        game_do(g, "spawn demo:props/actor ball%d {'probe': {'count': %d}, 'collider': {'sensor': true}}", i,
                i);
    }
    game_do(g, "step 2");
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "prop", "2 1 ");
    assert_diary(g, "ball3", "");
    game_free(g);
}

START_TEST(a_message_crosses_packages_as_a_copy) {
    game *g = stage_create("function s.hurt(self, blow, nothing, from)\n"
                           "  note(self, blow.force, blow.way.x, nothing, from == self)\n"
                           "  from:send('thanks')\n"
                           "end");
    add_component_script(g, "turret",
                         "function s.start(self)\n"
                         "  local blow = { force = 5, way = tenon.vec(1, 0) }\n"
                         "  self:send('hurt', blow, nil, self)\n"
                         "  self:send('unheard_of')\n"
                         "  blow.force = 0\n"
                         "  fails('arguments[1] is a function', self.send, self, 'hurt', print)\n"
                         "  note(self, 'sent')\n"
                         "end\n"
                         "function s.thanks(self) note(self, 'thanks') end");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "actor", "sent 5 1.0 nil true thanks ");
    game_free(g);
}

START_TEST(what_is_spawned_waits_and_what_is_removed_misses_its_turn) {
    game *g = stage_start("function s.tick(self)\n"
                          "  note(tenon.find('prop'), self.name)\n"
                          "  if tenon.tick() > 0 then return end\n"
                          "  tenon.find('second'):remove()\n"
                          "  tenon.spawn('props/actor', nil, 'third')\n"
                          "end");
    game_do(g, "spawn demo:props/actor second");
    game_do(g, "step 1");
    assert_diary(g, "prop", "demo:actor ");
    game_do(g, "remove actor");
    game_do(g, "step 1");
    assert_diary(g, "prop", "demo:actor demo:third ");
    game_free(g);
}

START_TEST(require_stays_in_the_package_and_follows_edits) {
    game *g = stage_create(
        "setmetatable(s, { __index = require 'scripts.base' })\n"
        "for _, name in ipairs { 'scripts/Base', 'base', './base.lua', 'demo:scripts/base.lua' } do\n"
        "  assert(require(name) == require 'scripts.base', name)\n"
        "end\n"
        "fails('has no file', require, 'absent')\n"
        "fails('has no file', require, '../mods/other/secret.lua')\n"
        "fails('has no file', require, 'other:secret')\n"
        "fails('requires itself', require, 'scripts.actor')");
    game_write(g, "mods/other/mod.json", "{'id': 'other', 'version': '1.0.0'}");
    game_write(g, "mods/other/secret.lua", "return {}");
    write_script(g, "game/scripts/base.lua", "function s.tick(self) note(self, 1) end");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    write_script(g, "game/scripts/base.lua", "function s.tick(self) note(self, 22) end");
    game_do(g, "reload");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "actor", "1 22 ");
    game_free(g);
}

// Both packages have a file of each of these names.
static void write_namesakes(game *g, const char *folder) {
    tn_arena arena = {0};
    game_write(g, tn_arena_format(&arena, "%s/data/word.json", folder), "['%s']", folder);
    game_write(g, tn_arena_format(&arena, "%s/scripts/word.lua", folder), "return '%s'", folder);
    game_write(g, tn_arena_format(&arena, "%s/components/badge.json", folder),
               "{'fields': {'word': {'type': 'string', 'default': '%s'}}}", folder);
    game_write(g, tn_arena_format(&arena, "%s/props/token.json", folder), "{}");
    tn_arena_free(&arena);
}

#define NOTE_NAMES                                                                        \
    "function s.names(self) self.badge = {} note(self, self.badge.word, require 'word', " \
    "require 'scripts.word', tenon.data('data/word')[1], tenon.spawn('props/token').definition) end "
#define GAME_NAMES "game game game game demo:props/token "
#define MOD_NAMES "mods/m mods/m mods/m mods/m m:props/token "

START_TEST(bare_names_in_a_patched_script_belong_to_the_mod_that_holds_it) {
    const char *actor = NOTE_NAMES "function s.tick(self) self.diary.text = '' s.names(self) "
                                   "require('demo:scripts/library').names(self) end";
    game *g = stage_create(actor);
    write_script(g, "game/scripts/library.lua", NOTE_NAMES);
    write_namesakes(g, "game");
    write_namesakes(g, "mods/m");
    game_write(g, "mods/m/mod.json", "{'id': 'm', 'version': '1.0.0'}");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    assert_diary(g, "actor", GAME_NAMES GAME_NAMES);

    write_script(g, "mods/m/patches/demo/scripts/actor.lua", actor);
    game_do(g, "reload");
    game_do(g, "step 2");
    assert_diary(g, "actor", MOD_NAMES GAME_NAMES);

    game_delete(g, "mods/m/patches/demo/scripts/actor.lua");
    write_script(g, "mods/m/patches/demo/scripts/library.lua", NOTE_NAMES);
    game_do(g, "reload");
    game_do(g, "step 2");
    assert_diary(g, "actor", GAME_NAMES MOD_NAMES);
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

START_TEST(a_global_belongs_to_its_file) {
    game *g =
        stage_create("function name() return 'actor' end\n"
                     "local util = require 'util'\n"
                     "function s.tick(self) note(self, name(), util.name(), _G.name == name, secret) end");
    game_write(g, "game/util.lua", "secret, tostring = 1, nil function name() return 'util' end return _G");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    assert_diary(g, "actor", "actor util true nil ");
    game_free(g);
}

START_TEST(the_watcher_takes_in_an_edit) {
    game *g = stage_start("function s.start(self) self.state.n = 7 end");
    game_do(g, "step 1");
    game_write(g, "game/scripts/actor.lua",
               "\xEF\xBB\xBF-- #1\r\nreturn { tick = function(self)\r\n"
               "self.probe.count = self.state.n + #[[a\r\nb]] end }\r\n");
    game_do(g, "step 1");
    ck_assert_double_eq(game_number(g, "actor probe count"), 10);
    game_free(g);
}

static const char *const unfit_scripts[][2] = {
    {"", "bad.lua: error: demo:scripts/bad.lua is stopped: a script must end by returning a table"},
    {"function tick() end", "a script must end by returning a table"},
    {"\nrequire 'absent' return {}", "bad.lua:2: error: demo:scripts/bad.lua is stopped: cannot require"},
    {"-- caf\xE9\nreturn {name = 'caf\xE9'}", "bad.lua:2: error: this text is not UTF-8"},
};

START_TEST(check_finds_a_script_that_cannot_start) {
    static const char *const users[][2] = {
        {"game/props/a.json", "{'script': {'file': 'scripts/bad.lua'}}"},
        {"game/scenes/a.json", "{'entities': {'a': {'script': {'file': 'scripts/bad.lua'}}}}"},
        {"game/components/a.json", "{'script': 'scripts/bad.lua'}"},
    };
    game *g = game_create();
    game_write(g, "game/scripts/bad.lua", "%s", unfit_scripts[_i][0]);
    for (uint32_t i = 0; i < TN_COUNT(users); i++) {
        game_write(g, users[i][0], "%s", users[i][1]);
        assert_contains(game_check(g), unfit_scripts[_i][1]);
        game_delete(g, users[i][0]);
    }
    game_free(g);
}

START_TEST(a_file_that_is_only_required_need_return_no_table) {
    game *g = stage_create("require 'scripts.helper' -- caf\xE9");
    game_write(g, "game/scripts/helper.lua", "local name = 'café'");
    ck_assert_str_eq(game_check(g), "");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, start_comes_once_before_the_first_tick);
    tcase_add_test(tests, a_syntax_error_is_found_at_load);
    tcase_add_test(tests, a_bad_edit_leaves_the_old_script_running);
    tcase_add_test(tests, each_mod_adds_behaviour_with_a_state_of_its_own);
    tcase_add_loop_test(tests, state_lies_dormant_with_its_mod, 0, 2);
    tcase_add_test(tests, a_component_that_is_added_again_starts_again);
    tcase_add_test(tests, always_runs_while_paused);
    tcase_add_test(tests, an_event_calls_the_scripts_of_its_entities);
    tcase_add_test(tests, both_sides_of_a_touch_see_each_other);
    tcase_add_test(tests, a_message_crosses_packages_as_a_copy);
    tcase_add_test(tests, what_is_spawned_waits_and_what_is_removed_misses_its_turn);
    tcase_add_test(tests, require_stays_in_the_package_and_follows_edits);
    tcase_add_test(tests, bare_names_in_a_patched_script_belong_to_the_mod_that_holds_it);
    tcase_add_test(tests, a_global_belongs_to_its_file);
    tcase_add_test(tests, the_watcher_takes_in_an_edit);
    tcase_add_loop_test(tests, check_finds_a_script_that_cannot_start, 0, TN_COUNT(unfit_scripts));
    tcase_add_test(tests, a_file_that_is_only_required_need_return_no_table);
}
