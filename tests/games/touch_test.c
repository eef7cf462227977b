// Outpost, played with fingers alone. The window is 2560 by 1440.
#include "bot.h"
#include "support/widgets.h"

#include <tenon/transform.h>

static const tn_vec2 left_thumb = {400, 1000};
static const tn_vec2 right_thumb = {2100, 1000};

static void run(int ticks) {
    game_frame(g);
    game_do(g, "step %d", ticks);
    game_frame(g);
}

static void push(uint32_t finger, tn_vec2 from, tn_vec2 way, int ticks) {
    const tn_vec2 to = tn_vec2_add(from, tn_vec2_scale(way, 200 / tn_vec2_length(way)));
    hand_touch(g, TN_INPUT_TOUCH_DOWN, finger, from.x, from.y);
    hand_touch(g, TN_INPUT_TOUCH_MOVE, finger, to.x, to.y);
    run(ticks);
    hand_touch(g, TN_INPUT_TOUCH_UP, finger, to.x, to.y);
    run(1);
}

static tn_vec2 way_to(const char *entity) { return tn_vec2_sub(place_of(g, entity), place_of(g, "hero")); }

START_TEST(the_hero_walks_talks_shoots_and_pauses) {
    g = outpost();
    game_start(g, "--seed 1 --use input=fake");
    run(1);
    for (int i = 0; i < 40 && tn_vec2_length(way_to("mara")) > 50; i++)
        push(1, left_thumb, way_to("mara"), 6);
    ck_assert_double_le(tn_vec2_length(way_to("mara")), 50);
    assert_contains(text_of("help/touch"), "Tap talk");

    for (int taps = 0; taps < 12 && !is_shown("choice:2"); taps++) {
        touch(right_thumb);
        run(30);
    }
    touch(point_on("choice:2", 0.5));
    run(30);
    ck_assert_str_ne(game_get(g, "night outpost:night phase"), "'dusk'");
    ck_assert(!is_shown("line/text"));

    const tn_vec2 hero = place_of(g, "hero");
    game_do(g, "spawn outpost:characters/zombie target {'transform': {'position': [%f, %f]}, 'hunter': null}",
            hero.x - 150, hero.y);
    run(1);
    const double points = game_number(g, "target outpost:health points");
    push(2, right_thumb, way_to("target"), 1);
    run(20);
    ck_assert_double_lt(game_number(g, "target outpost:health points"), points);

    touch(point_on("pause-button/button", 0.5));
    run(1);
    ck_assert(is_paused());
    touch(point_on("resume", 0.5));
    run(1);
    ck_assert(!is_paused() && !is_shown("line/text"));
    assert_no_problems();
    game_free(g);
}

void add_tests(TCase *tests) { tcase_add_test(tests, the_hero_walks_talks_shoots_and_pauses); }
