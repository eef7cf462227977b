// Screens as files: their faults, patches and reloads, what paths reach, their layout and their look.
#include "../scene/picture.h"
#include "shop.h"

#define ONE(widget) "'children': {\n'w': {" widget "}}"

static const struct {
    const char *members, *problem;
} faults[] = {
    {ONE("'type': 'lable'"), "main.json:2:15: error: children.w.type must be one of column, row"},
    {ONE("'type': 'label', 'txet': ''"), "has no field \"txet\""},
    {ONE("'type': 'label', 'text': 'a {b'"), "main.json:2:32: error: a { has no }"},
    {ONE("'type': 'label', 'text': '{a|hex}'"), "after | comes percent"},
    {ONE("'type': 'label', 'when': 'a = 1'"), "main.json:2:32: error: a condition is"},
    {ONE("'type': 'label', 'when': 'a and'"), "a condition is"},
    {ONE("'type': 'bar', 'value': 'a..b'"), "\"a..b\" is not a path"},
    {"'children': {'w': {'type': 'row'},\n'w': {'type': 'row'}}", "main.json:2:"},
    {ONE("'type': 'slider'"), "main.json:2:6: error: w: a slider needs \"value\""},
    {ONE("'type': 'bar', 'value': 'a', 'max': true"), "max must be a number or a path"},
    {ONE("'type': 'label', 'children': {'c': {'type': 'row'}}"), "a label cannot have children"},
    {ONE("'type': 'row', 'color': '#12'"), "main.json:2:31: error: color must be"},
    {ONE("'type': 'image', 'image': 'gone.png'"), "there is no image demo:gone.png"},
    {ONE("'type': 'button', 'do': {'call': 'screenshot', 'with': ['a.png']}"),
     "error: call: there is no function \"screenshot\" that scripts may call"},
    {ONE("'type': 'button', 'do': {'call': 'delete_slot'}"), "that scripts may call"},
    {ONE("'type': 'button', 'do': {'send': 'a', 'with': 3}"), "with must be an array"},
    {ONE("'type': 'label', 'text': '{shop.stock.cions}'"),
     "main.json:2:32: warning: shop.stock.cions: demo:stock has no field \"cions\""},
    {ONE("'type': 'label', 'when': 'shop.stok'"), "warning: shop.stok: there is no component"},
    {ONE("'type': 'row', 'style': 'fancy'"),
     "main.json:2:31: warning: style: the theme has no style \"fancy\""},
    {ONE("'type': 'row', 'border': 'acent/20'"), "warning: border: the theme has no colour \"acent\""},
    {ONE("'type': 'button', 'do': {'open': 'ui/gone'}"), "warning: open: there is no screen demo:ui/gone"},
};

START_TEST(check_names_the_place_of_each_fault) {
    open_shop("", "");
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        write_screen(faults[i].members);
        game_do(g, "reload");
        assert_contains(game_problems(g), faults[i].problem);
    }
    assert_contains(game_check(g), faults[TN_COUNT(faults) - 1].problem);
}

static const char *const templates[][2] = {
    {"{self.stock.coins} of {{10}", "7 of {10}"},
    {"{shop.stock.share} {shop.stock.share|1} {shop.stock.share|percent}", "0.26 0.3 26%"},
    {"{self.stock.at.y} {self.stock.at.1} {self.stock.at.3}", "-4.5 3 "},
    {"{self.stock.wares.2} {self.stock.wares.count} {self.stock.wares.9}", "bow 3 "},
    {"{self.stock.prices.rope} {self.stock.mood|title} {self.stock.open}", "5 Calm false"},
    {"{self.stock.owner.transform.position.x}{nobody.stock.coins}{self.script_state.states}", "12"},
    {"{settings.ui.scale} {local.n} {screen.tall}", "1 4 false"},
};

static const struct {
    const char *text;
    bool holds;
} conditions[] = {
    {"self.stock.coins == 7", true},
    {"self.stock.coins < 10 and self.stock.coins >= 7.5", false},
    {"self.stock.mood != calm", false},
    {"!self.stock.open and self.stock.wares and keeper", true},
    {"keeper.stock", false},
    {"self.stock.coins > {self.stock.prices.rope}", true},
    {"self.stock.owner == {keeper}", true},
};

START_TEST(paths_fill_templates_and_decide_conditions) {
    open_shop("", "");
    for (uint32_t i = 0; i < TN_COUNT(templates); i++) {
        game_write(g, "game/ui/main.json",
                   "{'locals': {'n': 4}, 'children': {'w': {'type': 'label', 'text': '%s'},"
                   "                                  'c': {'type': 'row', 'when': '%s'}}}",
                   templates[i][0], conditions[i].text);
        game_do(g, "set shop ui visible false");
        game_frame(g);
        game_do(g, "reload");
        game_do(g, "set shop ui visible true");
        ck_assert_str_eq(text_of("w"), templates[i][1]);
        ck_assert_msg(is_shown("c") == conditions[i].holds, "%s", conditions[i].text);
    }
}

START_TEST(bound_text_is_not_markup_unless_it_says_so) {
    open_shop(ONE("'type': 'label', 'markup': true, 'text': '[i]{self.stock.sign} {self.stock.sign|markup}'"),
              "");
    ck_assert_str_eq(text_of("w"), "[i][lb]b[rb]Ale [b]Ale");
}

START_TEST(templates_follow_lists_and_maps_and_write_back) {
    open_shop("'children': {'all': {'type': 'column', 'each': 'self.stock.prices', 'children': {"
              "  'price': {'type': 'slider', 'value': 'item', 'text': '{index} {key}'},"
              "  'wares': {'type': 'row', 'each': 'self.stock.wares', 'children': {"
              "    'ware': {'type': 'field', 'value': 'item', 'text': '{outer.key}{key}'}}}}}}",
              "");
    ck_assert_str_eq(text_of("price:rope"), "2 rope");
    ck_assert_str_eq(text_of("wares:rope/ware:3"), "rope3");
    game_do(g, "press 'price:a.b c' 30");
    game_do(g, "press wares:rope/ware:2 'x\\' 1\\nquit'");
    game_do(g, "step 0");
    assert_field("shop stock prices", "{'a.b c':9,'rope':5}");
    assert_field("shop stock wares", "['axe','x\\' 1quit','cap']");
    game_do(g, "set shop stock wares []");
    ck_assert(!is_shown("ware:1"));
    assert_contains(game_refuse(g, "ui_set shop ['script_state','states'] {}"), "not there");
    assert_contains(game_refuse(g, "ui_set shop ['demo:stock','prices','new'] 10"), "at most 9");
    assert_contains(game_refuse(g, "ui_call screenshot ['a.png']"), "no function");
    assert_field("shop stock prices", "{'a.b c':9,'rope':5}");
    assert_no_problems();
}

START_TEST(a_mod_patches_a_screen_in_play_and_a_broken_edit_changes_nothing) {
    open_shop("'children': {'bar': {'type': 'row', 'children': {'z': {'type': 'label', 'text': 'Z'},"
              "  'a': {'type': 'label', 'text': 'A'}, 'm': {'type': 'label', 'text': 'M'}}}}",
              "");
    ck_assert_double_lt(widget_place("z").x, widget_place("a").x);
    const char *hash = hash_now();
    write_mod("tweak", "");
    game_write(g, "mods/tweak/patches/demo/ui/main.json",
               "{'children': {'bar': {'children': {'m': null, 'a': {'text': 'B'},"
               "                                   'new': {'type': 'label', 'text': 'N', 'order': -1}}}}}");
    game_do(g, "reload");
    assert_no_problems();
    ck_assert(!is_shown("m") && widget_place("new").x < widget_place("z").x);
    game_write(g, "mods/tweak/patches/demo/ui/main.json", "{'children': {'bar': {'when': '=='}}}");
    game_do(g, "reload");
    assert_contains(game_problems(g), "tweak/patches/demo/ui/main.json:1:");
    ck_assert_str_eq(text_of("a"), "B");
    ck_assert_str_eq(hash_now(), hash);
}

START_TEST(a_screen_that_multiplies_itself_is_cut_short) {
    char *members = tn_duplicate("");
    for (uint32_t depth = 0; depth < 20; depth++) {
        char *inner = members;
        ck_assert_int_gt(
            asprintf(&members, "'children': {'c': {'type': 'row', 'each': 'self.stock.wares', %s}}", inner),
            0);
        free(inner);
    }
    open_shop(members, "");
    free(members);
    look(g);
    assert_contains(game_problems(g), "too much to show");
}

#define assert_place(name, ...)                                                                      \
    do {                                                                                             \
        const place at_ = widget_place(name);                                                        \
        assert_area(((area){(int)at_.x, (int)at_.y, (int)at_.width, (int)at_.height}), __VA_ARGS__); \
    } while (0)

START_TEST(rows_grids_and_anchors_share_out_the_room) {
    open_shop(
        "'padding': [10, 20], 'children': {"
        " 'top': {'type': 'row', 'anchor': 'top-left', 'width': 400, 'height': 50, 'gap': 10, 'children': {"
        "   'a': {'type': 'row', 'width': 80, 'height': 20},"
        "   'b': {'type': 'row', 'grow': 1, 'height': 50}, 'c': {'type': 'row', 'grow': 2}}},"
        " 'bag': {'type': 'grid', 'anchor': 'bottom-right', 'offset': [-5, 0], 'width': 130, 'gap': 10,"
        "         'padding': [0, 0], 'each': 'self.stock.wares',"
        "         'children': {'cell': {'type': 'row', 'width': 50, 'height': 30}}}}",
        "");
    assert_place("a", 10, 35, 80, 20);
    assert_place("b", 100, 20, 100, 50);
    assert_place("c", 210, 45, 200, 0);
    assert_place("cell:2", 1205, 630, 60, 30);
    assert_place("cell:3", 1135, 670, 60, 30);
}

START_TEST(the_theme_paints_and_a_list_clips) {
    game_write(g, "game/themes/default.json",
               "{'colors': {'accent': '#00ff00', 'sky': '#0000ff'},"
               " 'styles': {'bar': {'corner': 0, 'track': '#ff0000'}, 'tile': {'background': 'sky', "
               "'height': 40}}}");
    open_shop("'padding': [0, 0], 'children': {"
              " 'bar': {'type': 'bar', 'anchor': 'top-left', 'width': 200, 'height': 20, 'value': "
              "'self.stock.coins'},"
              " 'list': {'type': 'list', 'anchor': 'bottom-left', 'width': 100, 'height': 70, 'gap': 0,"
              "          'offset': [0, -100], 'accent': '', 'each': 'self.stock.wares',"
              "          'children': {'row': {'type': 'row', 'style': 'tile'}}}}",
              "--use input=null");
    const char *hash = hash_now();
    assert_area(area_of(look(g), GREEN), 0, 0, 140, 20);
    assert_area(area_of(look(g), RED), 140, 0, 60, 20);
    assert_area(area_of(look(g), BLUE), 14, 550, 72, 70);
    game_write(g, "game/themes/default.json",
               "{'scale': 2, 'colors': {'accent': '#00ff00'}, 'styles': {'bar': {'corner': 0}, 'tile': {}}}");
    game_do(g, "reload");
    assert_area(area_of(look(g), GREEN), 0, 0, 280, 40);
    ck_assert_str_eq(hash_now(), hash);
    assert_no_problems();
}

START_TEST(a_player_s_screen_lies_in_their_part_of_the_window) {
    open_shop("'background': '#00ff00'", "--use input=null");
    write_entities("'one': {'camera': {'player': 0}},"
                   "'two': {'camera': {'player': 1}, 'ui': {'screen': 'ui/main', 'player': 1}}");
    game_do(g, "reload");
    assert_area(area_of(look(g), GREEN), 0, 0, 1280, 720);
    tn_send_player(game_host(g), 1, tn_player_scene(game_host(g), 0));
    look(g); // The parts are known from the frame before.
    const area part = area_of(look(g), GREEN);
    ck_assert(part.x >= 640 && part.x < 644 && part.x + part.width == 1280 && part.height == 720);
}

START_TEST(a_player_s_screen_is_that_of_their_own_scene) {
    open_shop(ONE("'type': 'label', 'text': '{sign.transform.rotation}'"), "--use input=null");
    const char scene[] = "'sign': {'transform': {'rotation': %d}, 'ui': {'screen': 'ui/main', 'player': 1}}";
    char entities[sizeof scene];
    snprintf(entities, sizeof entities, scene, 1);
    write_entities(entities);
    snprintf(entities, sizeof entities, scene, 2);
    game_write(g, "game/scenes/cave.json", "{'entities': {%s}}", entities);
    game_do(g, "reload");
    const char *const stays[][2] = {{"main", "1"}, {"cave", "2"}, {"main", "1"}};
    for (uint32_t i = 0; i < TN_COUNT(stays); i++) {
        game_do(g, "scene demo:scenes/%s null 1", stays[i][0]);
        game_frame(g);
        ck_assert_uint_eq(tn_member(game_do(g, "widgets w"), "widgets")->count, 1);
        ck_assert_str_eq(text_of("w"), stays[i][1]);
    }
}

START_TEST(a_script_opens_a_screen_for_an_entity) {
    open_shop(ONE("'type': 'button', 'text': '{self.stock.coins}', 'do': {'close': true}") ", 'pauses': true",
              "");
    game_do(g, "set shop ui visible false");
    game_frame(g);
    ck_assert(!is_shown("w") && !is_paused());
    game_do(g, "send shop browse");
    game_do(g, "step 1");
    ck_assert_str_eq(text_of("w"), "7");
    ck_assert(is_paused());
    game_do(g, "press w");
    game_do(g, "step 1");
    ck_assert(!is_shown("w") && !is_paused());
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, check_names_the_place_of_each_fault);
    tcase_add_test(tests, paths_fill_templates_and_decide_conditions);
    tcase_add_test(tests, bound_text_is_not_markup_unless_it_says_so);
    tcase_add_test(tests, templates_follow_lists_and_maps_and_write_back);
    tcase_add_test(tests, a_mod_patches_a_screen_in_play_and_a_broken_edit_changes_nothing);
    tcase_add_test(tests, a_screen_that_multiplies_itself_is_cut_short);
    tcase_add_test(tests, rows_grids_and_anchors_share_out_the_room);
    tcase_add_test(tests, the_theme_paints_and_a_list_clips);
    tcase_add_test(tests, a_player_s_screen_lies_in_their_part_of_the_window);
    tcase_add_test(tests, a_player_s_screen_is_that_of_their_own_scene);
    tcase_add_test(tests, a_script_opens_a_screen_for_an_entity);
}
