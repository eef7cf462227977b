// `self.state` comes back exactly, and saving, hashing and loading leave a game as it would have been.
#include "stage.h"
#include "support/command.h"

static void reload_from_save(game *g) {
    game_do(g, "save slot");
    game_start(g, "--seed 99");
    game_do(g, "load slot");
}

START_TEST(values_come_back_exactly) {
    game *g = stage_start(
        "local function sample(self)\n"
        "  local bytes, deep = {}, {}\n"
        "  for i = 0, 255 do bytes[i + 1] = string.char(i) end\n"
        "  for _ = 1, 30 do deep = { [0] = deep } end\n"
        "  return { math.maxinteger, math.mininteger, 1 << 47 | 1, 1, 1.0, -0.0, 0.1, 5e-324, 1 / 0, -1 / "
        "0,\n"
        "    0 / 0, -(0 / 0), table.concat(bytes), '', 'é\\u{1F600}\"\\n', '\\xed\\xa0\\x80', false, {},\n"
        "    tenon.vec(0.1, 1 / 3, 1e300), self, deep, { ['$entity'] = { 1, 1 } }, { ['$same'] = 1 },\n"
        "    { [''] = 1, A = 2, a = 3 }, { [1] = 1, ['1'] = 2, [1.5] = 3, [true] = 4, [self] = 5, ['\\0'] = "
        "6 } }\n"
        "end\n"
        "local function same(a, b)\n"
        "  if math.type(a) == 'float' then\n"
        "    return math.type(b) == 'float' and ('d'):pack(a) == ('d'):pack(b)\n"
        "  end\n"
        "  if type(a) ~= 'table' then return a == b and math.type(a) == math.type(b) end\n"
        "  for key, item in pairs(a) do if not same(item, b[key]) then return false end end\n"
        "  for key in pairs(b) do if a[key] == nil then return false end end\n"
        "  return true\n"
        "end\n"
        "function s.start(self) self.state = sample(self) end\n"
        "function s.tick(self)\n"
        "  for i, value in ipairs(sample(self)) do assert(same(value, self.state[i]), 'item ' .. i) end\n"
        "  note(self, #self.state)\n"
        "end");
    game_do(g, "step 1");
    const uint64_t hash = hash_of(g);
    ck_assert_str_eq(game_problems(g), "");
    reload_from_save(g);
    ck_assert_uint_eq(hash_of(g), hash);
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "actor", "25 25 ");
    game_free(g);
}

START_TEST(what_was_one_table_stays_one) {
    game *g = stage_start(
        "function s.start(self)\n"
        "  local state = self.state\n"
        "  state.a, state.v, state.gone = {}, tenon.vec(), tenon.find('prop')\n"
        "  state.b, state.w, state.a.up, state.set = state.a, state.v, state, { [state.gone] = 1 }\n"
        "  state.gone:remove()\n"
        "end\n"
        "function s.tick(self)\n"
        "  local state = self.state\n"
        "  state.v.x = state.v.x + 1\n"
        "  note(self, state.a == state.b, state.a.up == state, state.w.x, state.set[state.gone])\n"
        "end");
    game_do(g, "step 1");
    reload_from_save(g);
    game_do(g, "step 1");
    assert_diary(g, "actor", "true true 1.0 1 true true 2.0 1 ");
    game_free(g);
}

static const struct {
    const char *value, *complaint;
} losses[] = {
    {"{ 1, print }", "self.state.bad[2] is a function"},
    {"self.probe", "self.state.bad is a view"},
    {"setmetatable({}, {})", "self.state.bad has a metatable"},
    {"{ [{}] = 1 }", "self.state.bad has a key"},
    {"(function() local t = {} for _ = 1, 1000 do t = { t } end return t end)()", "nested too deeply"},

};

START_TEST(what_cannot_be_saved_is_reported) {
    char callbacks[512];
    snprintf(callbacks, sizeof callbacks,
             "function s.start(self) self.state.bad = %s self.state.able = 1 end\n"
             "function s.tick(self) note(self, self.state.able) end",
             losses[_i].value);
    game *g = stage_start(callbacks);
    game_do(g, "step 1");
    hash_of(g);
    assert_contains(game_problems(g), "scripts/actor.lua");
    assert_contains(game_problems(g), losses[_i].complaint);
    game_do(g, "step 1");
    assert_diary(g, "actor", "1 1 ");
    game_free(g);
}

START_TEST(a_value_that_states_share_cannot_fill_the_memory) {
    game *g = stage_start("local big = ('x'):rep(1 << 10):rep(1 << 13)\n"
                          "function s.start(self) self.state.big = big end");
    for (int i = 0; i < 40; i++) game_do(g, "spawn demo:props/actor twin%d", i);
    game_do(g, "step 1");
    game_do(g, "hash");
    assert_contains(game_problems(g), "self.state.big is too large");
    game_free(g);
}

START_TEST(the_hash_covers_the_state) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        game *g = stage_run(i ? "self.state.n = { 1 }" : "self.state.n = { 1.0 }");
        hashes[i] = hash_of(g);
        game_free(g);
    }
    ck_assert_uint_ne(hashes[0], hashes[1]);
}

// Leans on all that could differ: holes, the order of keys, ties in a sort, and who is spawned where.
static const char churn[] =
    "function s.start(self) self.state = { holes = {}, names = {}, met = {}, sum = 0 } end\n"
    "function s.tick(self)\n"
    "  local state = self.state\n"
    "  for _ = 1, 8 do\n"
    "    state.holes[#state.holes + 1] = math.random(4)\n"
    "    state.holes[math.random(#state.holes)] = nil\n"
    "    table.insert(state.holes, 1)\n"
    "    state.names['k' .. math.random(40)] = math.random() < 0.7 and math.random(3) or nil\n"
    "  end\n"
    "  local names = {}\n"
    "  for name in pairs(state.names) do names[#names + 1] = name end\n"
    "  table.sort(names, function(a, b) return state.names[a] < state.names[b] end)\n"
    "  state.order = table.concat(names) .. tostring(names) .. ('%s'):format(print)\n"
    "  local all = tenon.entities('script')\n"
    "  all[math.random(#all)]:send('meet', self)\n"
    "  for other in pairs(state.met) do state.sum = state.sum * 31 + (other.alive and other.probe.count or "
    "7) end\n"
    "  self.probe.count = state.sum % 1000\n"
    "  if #all < 6 then tenon.spawn('props/actor') elseif math.random(8) == 1 then self:remove() end\n"
    "end\n"
    "function s.meet(self, other) self.state.met[other] = true end";

START_TEST(interruptions_do_not_change_a_game) {
    enum { TICKS = 40 };
    game *g = stage_create(churn);
    game_start(g, "--seed %d", _i);
    game_do(g, "step %d", TICKS);
    const uint64_t undisturbed = hash_of(g);
    ck_assert_str_eq(game_problems(g), "");

    dice d = {(uint64_t)_i};
    game_start(g, "--seed %d", _i);
    for (int tick = 0; tick < TICKS; tick++) {
        const uint32_t interruption = roll(&d, 10);
        if (interruption == 0) hash_of(g);
        if (interruption == 1) reload_from_save(g);
        if (interruption == 2) {
            game_do(g, "save slot");
            game_do(g, "step 2");
            game_do(g, "load slot");
        }
        if (interruption == 3) {
            game_write(g, "game/scripts/actor.lua", "%s-- edited\n", game_read(g, "game/scripts/actor.lua"));
            game_do(g, "reload");
        }
        game_do(g, "step 1");
    }
    ck_assert_uint_eq(hash_of(g), undisturbed);
    game_free(g);
}

START_TEST(a_save_goes_on_in_a_new_process) {
    static const char run[] = "tenon run game --modules \"$BUILD/tests\" --headless --console --seed";
    game *g = stage_create(churn);
    const outcome whole = run_shell(g, "step 20\nsave slot\nstep 20\nhash\nproblems\n", "%s 1", run);
    const outcome resumed = run_shell(g, "load slot\nstep 20\nhash\nproblems\n", "%s 2", run);
    const outcome other = run_shell(g, "step 40\nhash\nproblems\n", "%s 2", run);
    const char *ending = strstr(whole.out, "\"hash\"");
    ck_assert_ptr_nonnull(ending);
    assert_contains(ending, "\"problems\":[]");
    assert_contains(resumed.out, ending);
    assert_contains(other.out, "\"hash\"");
    ck_assert_ptr_null(strstr(other.out, ending));
    game_free(g);
}

START_TEST(a_load_starts_the_top_level_afresh) {
    game *g = stage_start("local calls = 0 function s.tick(self) calls = calls + 1 note(self, calls) end");
    game_do(g, "step 2");
    game_do(g, "save slot");
    game_do(g, "load slot");
    game_do(g, "step 1");
    assert_diary(g, "actor", "1 2 1 ");
    game_free(g);
}

START_TEST(state_survives_an_edit_to_the_definition) {
    game *g = stage_start("function s.tick(self) self.state.n = (self.state.n or 0) + 1\n"
                          "note(self, self.state.n + self.probe.count) end");
    game_do(g, "step 2");
    game_write(g, "game/props/prop.json", "{'probe': {'count': 10}, 'diary': {}}");
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_diary(g, "actor", "1 2 13 ");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, values_come_back_exactly);
    tcase_add_test(tests, what_was_one_table_stays_one);
    tcase_add_loop_test(tests, what_cannot_be_saved_is_reported, 0, TN_COUNT(losses));
    tcase_add_test(tests, a_value_that_states_share_cannot_fill_the_memory);
    tcase_add_test(tests, the_hash_covers_the_state);
    tcase_add_loop_test(tests, interruptions_do_not_change_a_game, 0, seeds(4));
    tcase_add_test(tests, a_save_goes_on_in_a_new_process);
    tcase_add_test(tests, a_load_starts_the_top_level_afresh);
    tcase_add_test(tests, state_survives_an_edit_to_the_definition);
}
