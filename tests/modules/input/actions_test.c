// Actions as people meet them: in files, in the console and in scripts.
#include "playing.h"

static const struct {
    const char *action, *problem;
} mistakes[] = {
    {"{'controls': ['a',\n  'spcae']}", "keys.json:3:3: error: jump.controls: there is no control \"spcae\""},
    {"{'controls': ['']}", "there is no control \"\""},
    {"{'controls': ['pad_left_x']}", "cannot have \"pad_left_x\": in the kind \"button\" it takes buttons"},
    {"{'kind': 'stick', 'controls': ['w']}", "buttons go under up, down, left and right"},
    {"{'kind': 'axis', 'up': ['w']}", "jump is of the kind \"axis\", which has no \"up\""},
    {"{'kind': 'pointer', 'controls': ['mouse_left']}", "which has no \"controls\""},
    {"{'kind': 'lever'}", "lever"},
    {"{'dead_zone': 1}", "dead_zone"},
    {"{'controls': ['a','b','c','d','e','f','g','h','i','j','k','l','m','n','o','p','q']}", "the most is 16"},
};

START_TEST(a_mistake_in_a_file_is_an_error_with_its_line) {
    game *g = game_create();
    game_write(g, "game/input/keys.json", "{'actions': {\n'jump': %s}}", mistakes[_i].action);
    assert_contains(game_check(g), mistakes[_i].problem);
    assert_contains(game_check(g), _i ? "input/keys.json:2:" : "input/keys.json:3:");
    game_free(g);
}

// Whether the action is down during a tap of the key.
static bool responds(game *g, const char *action, tn_control key) {
    game_do(g, "report %d %d 0 1", TN_INPUT_CONTROL, key);
    game_do(g, "report %d %d 0 0", TN_INPUT_CONTROL, key);
    tick(g);
    const bool down = tn_is_down(action_of(g, 0, action).value);
    tick(g);
    return down;
}

START_TEST(a_package_replaces_a_stock_action) {
    game *g = game_create();
    game_write(g, "game/input/keys.json", "{'actions': {'confirm': {'controls': ['F1']}}}");
    game_start(g, "--use input=fake");
    ck_assert(responds(g, "confirm", TN_KEY_F1));
    ck_assert(!responds(g, "confirm", TN_KEY_ENTER));
    ck_assert(responds(g, "cancel", TN_KEY_ESCAPE));
    ck_assert(responds(g, "cancel", TN_PAD_B));
    ck_assert(responds(g, "down", TN_PAD_DOWN));
    game_free(g);
}

START_TEST(an_edited_binding_takes_effect_even_while_its_key_is_held) {
    game *g = game_create();
    game_write(g, "game/input/keys.json", "{'actions': {'jump': {'controls': ['j']}}}");
    game_start(g, "--use input=fake");
    game_do(g, "report %d %d 0 1", TN_INPUT_CONTROL, TN_KEY_J);
    tick(g);
    assert_action(g, 0, "jump", 1, 0);
    game_write(g, "game/input/keys.json",
               "\xef\xbb\xbf{'actions': {\r\n'jump': {'controls': ['K']}, 'duck': {'controls': ['J',]}}}");
    tick(g);
    assert_action(g, 0, "jump", 0, 0);
    assert_action(g, 0, "duck", 1, 0);
    ck_assert(responds(g, "jump", TN_KEY_K));
    game_free(g);
}

START_TEST(a_mod_adds_and_patches_actions_while_the_game_runs) {
    game *g = game_with_actions();
    game_start(g, "--use input=fake");
    ck_assert(responds(g, "fire", TN_MOUSE_LEFT));
    game_write(g, "mods/dash/mod.json", "{'id': 'dash', 'version': '1.0.0'}");
    game_write(g, "mods/dash/input/dash.json", "{'actions': {'dash': {'controls': ['tab']}}}");
    game_write(g, "mods/dash/patches/demo/input/controls.json",
               "{'actions': {'fire': {'controls': ['f']}, 'aim': null}}");
    game_do(g, "reload");
    ck_assert(responds(g, "dash", TN_KEY_TAB));
    ck_assert(responds(g, "fire", TN_KEY_F));
    ck_assert(!responds(g, "fire", TN_MOUSE_LEFT));
    assert_contains(game_refuse(g, "action aim [1,1]"), "no action");

    game_write(g, "mods/dash/patches/demo/input/controls.json",
               "{'actions': {'fire': {'controls': ['ff']}}}");
    game_do(g, "reload");
    assert_contains(game_problems(g), "dash/patches/demo/input/controls.json:1:");
    ck_assert(responds(g, "fire", TN_KEY_F));

    game_do(g, "action dash true");
    game_delete(g, "mods/dash");
    game_do(g, "reload");
    ck_assert(!responds(g, "dash", TN_KEY_TAB));
    ck_assert(responds(g, "fire", TN_MOUSE_LEFT));
    game_free(g);
}

START_TEST(the_console_holds_an_action_until_it_lets_go) {
    game *g = game_with_actions();
    game_start(g, "--seed 1");
    game_do(g, "action fire true");
    game_do(g, "action throttle 1");
    game_do(g, "action throttle -0.5");
    game_do(g, "action aim [300, -2.5]");
    game_do(g, "action move [1,0] 1");
    game_do(g, "step 5");
    assert_action(g, 0, "fire", 1, 0);
    assert_action(g, 0, "throttle", -0.5, 0);
    assert_action(g, 0, "aim", 300, -2.5);
    assert_action(g, 0, "move", 0, 0);
    assert_action(g, 1, "move", 1, 0);

    game_do(g, "action fire false");
    game_do(g, "action throttle 0");
    game_do(g, "action move null 1");
    game_do(g, "step 1");
    assert_action(g, 0, "fire", 0, 0);
    assert_action(g, 0, "throttle", 0, 0);
    assert_action(g, 1, "move", 0, 0);
    assert_action(g, 0, "aim", 300, -2.5);
    game_free(g);
}

START_TEST(the_console_refuses_what_does_not_fit) {
    game *g = game_with_actions();
    game_start(g, "--seed 1");
    assert_contains(game_refuse(g, "action jump true"),
                    "\"jump\"; there are up, down, confirm, cancel, pause, move, throttle, aim, fire");
    assert_contains(game_refuse(g, "action move true"), "takes [x, y]");
    assert_contains(game_refuse(g, "action move [1]"), "takes [x, y]");
    assert_contains(game_refuse(g, "action move [1, 'up']"), "takes [x, y]");
    assert_contains(game_refuse(g, "action fire [1, 0]"), "takes true");
    assert_contains(game_refuse(g, "action throttle 2"), "from -1 to 1");
    assert_contains(game_refuse(g, "action fire true 64"), "player");
    game_free(g);
}

START_TEST(a_game_that_declares_no_actions_takes_any_name) {
    game *g = game_create();
    game_write(g, "game/scripts/hero.lua",
               "return {tick = function(self)\n"
               "    local at = self.transform\n"
               "    at.position = at.position + tenon.action('walk', 1)\n"
               "    if tenon.is_down('jump') then at.rotation = 90 end\n"
               "end}");
    game_write(g, "game/scenes/main.json",
               "{'entities': {'hero': {'transform': {}, 'script': {'file': 'scripts/hero.lua'}}}}");
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    game_do(g, "action jump true");
    game_do(g, "action walk [1,-1] 1");
    game_do(g, "step 3");
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_str_eq(game_get(g, "hero transform position"), "[3.0,-3.0]");
    ck_assert_double_eq(game_number(g, "hero transform rotation"), 90);
    assert_contains(game_refuse(g, "action jump 'high'"), "takes a number");
    game_free(g);
}

START_TEST(loading_the_service_leaves_the_hash_alone) {
    game *g = game_create();
    game_start(g, "--seed 1");
    game_do(g, "step 3");
    const uint64_t without = tn_hash(game_host(g));
    game_start(g, "--seed 1");
    game_do(g, "action confirm false");
    game_do(g, "step 3");
    ck_assert_uint_eq(tn_hash(game_host(g)), without);
    game_free(g);
}

START_TEST(scripts_read_actions) {
    game *g = game_with_actions();
    game_write(g, "game/scripts/hero.lua",
               "return {tick = function(self)\n"
               "    local at = self.transform\n"
               "    at.position = at.position + tenon.action('move')\n"
               "    if tenon.was_pressed('fire') then at.rotation = at.rotation + 10 end\n"
               "    if tenon.is_down('fire') then at.rotation = at.rotation + 1 end\n"
               "    if tenon.is_down('fire', 1) then at.rotation = 0 end\n"
               "    if tenon.is_down('cancel') then tenon.is_down('jump') end\n"
               "end}");
    game_write(g, "game/scenes/main.json",
               "{'entities': {'hero': {'transform': {}, 'script': {'file': 'scripts/hero.lua'}}}}");
    game_start(g, "--seed 1");
    game_do(g, "action move [0.5, -1]");
    game_do(g, "action fire true");
    game_do(g, "step 4");
    ck_assert_double_eq(game_vec2(g, "hero transform position").x, 2);
    ck_assert_double_eq(game_vec2(g, "hero transform position").y, -4);
    ck_assert_double_eq(game_number(g, "hero transform rotation"), 14);
    game_do(g, "action cancel true");
    game_do(g, "step 1");
    assert_contains(game_problems(g), "hero.lua:7");
    assert_contains(game_problems(g), "there is no action \"jump\"");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mistake_in_a_file_is_an_error_with_its_line, 0, TN_COUNT(mistakes));
    tcase_add_test(tests, a_package_replaces_a_stock_action);
    tcase_add_test(tests, an_edited_binding_takes_effect_even_while_its_key_is_held);
    tcase_add_test(tests, a_mod_adds_and_patches_actions_while_the_game_runs);
    tcase_add_test(tests, the_console_holds_an_action_until_it_lets_go);
    tcase_add_test(tests, the_console_refuses_what_does_not_fit);
    tcase_add_test(tests, a_game_that_declares_no_actions_takes_any_name);
    tcase_add_test(tests, loading_the_service_leaves_the_hash_alone);
    tcase_add_test(tests, scripts_read_actions);
}
