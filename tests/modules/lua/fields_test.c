// What a script sees of entities, components and modules' functions.
#include "stage.h"

START_TEST(fields_are_written_to_the_world) {
    game *g =
        stage_run("local p = self.probe\n"
                  "p.on, p.count, p.level, p.label, p.mood = true, 6 / 2, 2, 'é', 'cross'\n"
                  "p.tint, p.file, p.target = '#102030', 'scripts/actor.lua', 'prop'\n"
                  "p.spot, p.reach = { x = 1, y = 2 }, { 1, 2, 3 }\n"
                  "self.probe.spot.y = 7\n"
                  "assert(p.on and math.type(p.count) == 'integer' and p.level == 2 and p.label == 'é')\n"
                  "assert(p.target == tenon.find('prop') and p.reach == tenon.vec(1, 2, 3))\n"
                  "assert(p.mood == 'cross' and p.tint == '#102030')");
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_double_eq(game_number(g, "actor probe count"), 3);
    ck_assert_double_eq(game_vec2(g, "actor probe spot").x, 1);
    ck_assert_double_eq(game_vec2(g, "actor probe spot").y, 7);
    ck_assert_str_eq(game_get(g, "actor probe file"), "'demo:scripts/actor.lua'");
    ck_assert_str_eq(game_get(g, "actor probe target"), "'demo:prop'");
    game_free(g);
}

START_TEST(a_refused_write_changes_nothing) {
    assert_runs("local p = self.probe\n"
                "local before = tostring(p)\n"
                "local function set(view, key, value) view[key] = value end\n"
                "fails('probe.count must be at least 0', set, p, 'count', -1)\n"
                "fails('whole number', set, p, 'count', 1.5)\n"
                "fails('probe.level must be a number, not \"big\"', set, p, 'level', 'big')\n"
                "fails('finite', set, p, 'level', 0 / 0)\n"
                "fails('at most 100', set, p.spot, 'x', 101)\n"
                "fails('no part \"z\"', set, p.spot, 'z', 1)\n"
                "fails('[x, y]', set, p, 'spot', tenon.vec(1, 2, 3))\n"
                "fails('calm', set, p, 'mood', 'sad')\n"
                "fails('UTF-8', set, p, 'label', '\\xff')\n"
                "fails('absent.lua', set, p, 'file', 'absent.lua')\n"
                "fails('no field \"cuont\"', set, p, 'cuont', 1)\n"
                "fails('whole number', set, p.numbers, 1, 'one')\n"
                "fails('hole', set, p.numbers, 2, 1)\n"
                "fails('must be strings', set, p.prices, 1, 'one')\n"
                "fails('function', set, p, 'extra', { print })\n"
                "local loop = {} loop[1] = loop\n"
                "fails('holds itself', set, p, 'extra', loop)\n"
                "fails('self.state', set, self, 'steps', 1)\n"
                "fails('at least 0', set, self, 'probe', { on = true, count = -1 })\n"
                "assert(tostring(p) == before)");
}

START_TEST(a_vector_remembers_and_writes_through) {
    assert_runs("local a, b = self.probe, tenon.find('prop').probe\n"
                "a.spot, b.spot = { 1, 2 }, { 3, 4 }\n"
                "a.spot, b.spot = b.spot, a.spot\n"
                "assert(a.spot == tenon.vec(3, 4) and b.spot == tenon.vec(1, 2))\n"
                "local old = a.spot\n"
                "a.spot.y = 9\n"
                "old.x = 5\n"
                "assert(old.y == 4 and a.spot == tenon.vec(5, 9))\n"
                "a.spot:copy().x = 0\n"
                "a.home.at[2] = 6\n"
                "assert(a.spot.x == 5 and a.home.at == tenon.vec(0, 6))");
}

START_TEST(a_kept_vector_is_free_of_its_field) {
    game *g = stage_start("function s.start(self) self.state.home = self.probe.spot end\n"
                          "function s.tick(self) self.state.home.x = self.state.home.x + 1 end");
    game_do(g, "step 3");
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_double_eq(game_vec2(g, "actor probe spot").x, 0);
    game_free(g);
}

START_TEST(vectors_have_arithmetic) {
    assert_runs("local vec = tenon.vec\n"
                "local v = vec(3, 4)\n"
                "assert(v + vec(1, 1) == vec(4, 5) and v - 1 == vec(2, 3) and -v == vec(-3, -4))\n"
                "assert(2 * v == vec(6, 8) and v / 2 == vec(1.5, 2) and v ~= vec(3, 4, 0) and #v == 2)\n"
                "assert(v:length() == 5 and v:distance(vec(3, 0)) == 4 and v:dot(vec(1, 2)) == 11)\n"
                "assert(v:normalized() == vec(0.6, 0.8) and vec():normalized() == vec(0, 0))\n"
                "assert(vec(0, 2):angle() == 90 and vec(1, 0):rotated(90):distance(vec(0, 1)) < 1e-9)\n"
                "assert(tostring(v) == '(3.0, 4.0)' and v[2] == 4 and v.z == nil and select(2, "
                "table.unpack(v)) == 4)\n"
                "fails('2 and 3 parts', function() return v + vec(1, 2, 3) end)\n"
                "fails('vector expected', v.length, self)");
}

START_TEST(lists_maps_and_records_are_live) {
    assert_runs("local p = self.probe\n"
                "local numbers = p.numbers\n"
                "p.numbers = { 3, 1 }\n"
                "numbers[#numbers + 1] = 2\n"
                "table.insert(numbers, 1, 9)\n"
                "assert(table.remove(numbers, 2) == 3 and table.concat(numbers, ' ') == '9 1 2')\n"
                "p.numbers = {}\n"
                "assert(#numbers == 0 and numbers[1] == nil and table.remove(numbers) == nil)\n"
                "p.route = { { wait = 5 }, { at = { 1, 2 }, wait = 1 } }\n"
                "table.insert(p.route, 1, {})\n"
                "p.route[2].at.x = 8\n"
                "table.sort(p.route, function(a, b) return a.wait < b.wait end)\n"
                "local first, last = table.remove(p.route, 1), p.route[2]\n"
                "assert(first.at.y == 2 and p.route[1].wait == 3 and last.at.x == 8)\n"
                "assert(last == p.route[2] and last ~= p.route[1])\n"
                "p.route = {}\n"
                "fails('gone', function() return last.wait end)\n"
                "p.prices = { pear = 'c', fig = 'b' }\n"
                "p.prices.apple, p.prices.pear = 'a', nil\n"
                "local seen = ''\n"
                "for fruit, price in pairs(p.prices) do seen = seen .. fruit .. price end\n"
                "assert(seen == 'appleafigb')\n"
                "local copy = tenon.copy({ p.home })[1]\n"
                "p.home = { wait = 7 }\n"
                "assert(type(copy) == 'table' and copy.wait ~= 7 and p.home.wait == 7)");
}

START_TEST(part_of_a_free_form_field_can_be_set) {
    game *g = stage_run("self.probe.extra = { bag = { 1, 2 }, old = true }\n"
                        "local extra = self.probe.extra\n"
                        "table.insert(extra.bag, 1, { 'x' })\n"
                        "extra.bag[1][1], extra.bag[3], extra.old, extra.new = 'y', nil, nil, 5");
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_str_eq(game_get(g, "actor probe extra"), "{'bag':[['y'],1],'new':5}");
    game_free(g);
}

START_TEST(components_come_and_go) {
    assert_runs("local prop = tenon.find('prop')\n"
                "local diary = prop['demo:diary']\n"
                "prop.diary = nil\n"
                "assert(prop.diary == nil and prop.unheard_of == nil and self.script_state == nil)\n"
                "fails('gone', function() return diary.text end)\n"
                "fails('text', function() prop.diary = { text = 1 } end)\n"
                "assert(prop.diary == nil and #tenon.entities('diary', 'probe') == 1)\n"
                "prop.diary = { text = 'back' }\n"
                "assert(diary.text == 'back' and #tenon.entities('unheard_of') == 0)\n"
                "tenon.game().diary = { text = 'global' }\n"
                "assert(tenon.game().diary.text == 'global')");
}

START_TEST(a_view_follows_its_component_when_that_moves) {
    game *g = stage_run("local mine, its = self.probe, tenon.find('prop').probe\n"
                        "mine.count = 1\n"
                        "self.script = nil\n"
                        "mine.count = mine.count + 1\n"
                        "self.transform = {}\n"
                        "mine.count = mine.count + 1\n"
                        "its.count = 7");
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_double_eq(game_number(g, "actor probe count"), 3);
    ck_assert_double_eq(game_number(g, "prop probe count"), 7);
    game_free(g);
}

START_TEST(entities_are_spawned_found_and_removed) {
    game *g = stage_start(
        "function s.start(self)\n"
        "  local e = tenon.spawn('props/prop', { probe = { spot = { x = 1, y = 2 }, numbers = {} }, diary = "
        "false },\n"
        "                        'new')\n"
        "  assert(e == tenon.find('new') and e ~= self and ({ [e] = true })[tenon.find('demo:new')])\n"
        "  assert(e.probe.spot.y == 2 and not e.diary and e.state == nil)\n"
        "  note(self, e.name, e.definition, e.scene, tenon.spawn().name)\n"
        "  fails('props/absent', tenon.spawn, 'props/absent')\n"
        "  fails('colon', e.remove)\n"
        "  self.state.e, self.probe.target = e, e\n"
        "  e:remove()\n"
        "  assert(not e.alive and e.probe.spot.x == 1 and not tenon.find('new'))\n"
        "end\n"
        "function s.tick(self)\n"
        "  if tenon.tick() == 1 then note(self, self.state.e.alive, self.state.e.probe, self.probe.target) "
        "end\n"
        "end");
    game_do(g, "step 2");
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "actor", "demo:new demo:props/prop demo:scenes/main nil false nil nil ");
    game_free(g);
}

START_TEST(a_view_outlives_a_change_of_schema) {
    game *g =
        stage_start("local diary\n"
                    "function s.tick(self) diary = diary or self.diary diary.text = diary.text .. 'x' end");
    game_do(g, "step 1");
    game_write(g, "game/components/diary.json",
               "{'fields': {'at': {'type': 'vec3'}, 'text': {'type': 'string'}}}");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_diary(g, "actor", "xx");
    game_free(g);
}

START_TEST(a_modules_function_needs_no_binding) {
    assert_runs("local giver, taker, size = tenon.give(nil, 'prop', { x = 1, y = 2 })\n"
                "assert(giver == self and taker == tenon.find('prop') and size:length() == math.sqrt(5))\n"
                "fails('tenon.give: a gift cannot be that small', tenon.give, nil, nil, { -1, 0 })\n"
                "fails('size', tenon.give, nil, nil, 'large')\n"
                "assert(tenon.unheard_of == nil and tenon.step == nil)");
}

START_TEST(a_module_is_loaded_for_a_script_that_calls_it) {
    game *g = game_create();
    game_write(g, "game/scenes/main.json", "{'entities': {'a': {'script': {'file': 'a.lua'}}}}");
    game_write(g, "game/a.lua",
               "return { start = function(self) tenon.give() self.motion = {} self:remove() end }");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    game_refuse(g, "get a script file");
    game_free(g);
}

START_TEST(data_that_a_top_level_has_read_follows_its_file) {
    game *g = stage_create("local waves = tenon.data('data/waves')\n"
                           "function s.tick(self) note(self, waves.sizes[2]) end");
    game_write(g, "game/data/waves.json", "{'sizes': [1, 2]}");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    game_write(g, "game/data/waves.json", "{'sizes': [1, 2.5]}");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_diary(g, "actor", "2 2.5 ");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, fields_are_written_to_the_world);
    tcase_add_test(tests, a_refused_write_changes_nothing);
    tcase_add_test(tests, a_vector_remembers_and_writes_through);
    tcase_add_test(tests, a_kept_vector_is_free_of_its_field);
    tcase_add_test(tests, vectors_have_arithmetic);
    tcase_add_test(tests, lists_maps_and_records_are_live);
    tcase_add_test(tests, part_of_a_free_form_field_can_be_set);
    tcase_add_test(tests, components_come_and_go);
    tcase_add_test(tests, a_view_follows_its_component_when_that_moves);
    tcase_add_test(tests, entities_are_spawned_found_and_removed);
    tcase_add_test(tests, a_view_outlives_a_change_of_schema);
    tcase_add_test(tests, a_modules_function_needs_no_binding);
    tcase_add_test(tests, a_module_is_loaded_for_a_script_that_calls_it);
    tcase_add_test(tests, data_that_a_top_level_has_read_follows_its_file);
}
