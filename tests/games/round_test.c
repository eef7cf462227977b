// The recorded round that `./dev run` plays when there is no display.
#include "bot.h"

#include <stdlib.h>
#include <support/command.h>
#include <support/suite.h>
#include <tenon/transform.h>

#define ROUND "samples/outpost/round.replay"

// The hero is in the open near the fire, with a crowd about him and none of it hiding him.
static bool is_lively(game *g) {
    enum { CROWD = 12, ELBOW_ROOM = 80, IN_VIEW = 340, NEAR_FIRE = 190 };
    const tn_vec2 hero = place_of(g, "hero");
    const tn_value *all = enemies(g);
    uint32_t in_view = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const double distance = tn_vec2_length(tn_vec2_sub(place_of(g, all->items[i].string), hero));
        if (distance < ELBOW_ROOM) return false;
        in_view += distance < IN_VIEW;
    }
    return in_view >= CROWD && tn_vec2_length(tn_vec2_sub(place_of(g, "campfire"), hero)) < NEAR_FIRE;
}

// Goes straight to the last wave, so that the round is short, and lets a crowd gather before opening fire.
static bool play_until_lively(game *g, int seed) {
    game_start(g, "--seed %d --record %s", seed, game_path(g, "round.replay"));
    game_do(g, "step 1");
    game_do(g, "set night outpost:night wave 4");
    bot_begin_night(g, REPEATER);
    bot_dodge(g, 16 * SECOND);
    bot_fight(g, SECOND);
    while (!hero_is_dead(g) && !dawn_has_come(g)) {
        if (is_lively(g)) return true;
        bot_fight(g, 1);
    }
    return false;
}

static void record_round(game *g) {
    for (int seed = 1; !play_until_lively(g, seed); seed++) ck_assert_msg(seed < 20, "no round is lively");
    game_stop(g);
    must_run(g, "cp round.replay \"$SOURCE/" ROUND "\"");
}

START_TEST(the_round_plays_as_it_was_recorded) {
    game *g = with_examples(outpost());
    if (getenv("RECORD_ROUND")) record_round(g);
    const outcome played = run_shell(
        g, "", "tenon run \"$SOURCE/samples/outpost\" --mods mods --headless --play \"$SOURCE/" ROUND "\"");
    ck_assert_msg(played.status == 0 && !strstr(played.log, "warning"),
                  "%.1500sRecord it again with: RECORD_ROUND=1 ./dev test round", played.log);
    game_free(g);
}

void add_tests(TCase *tests) { tcase_add_test(tests, the_round_plays_as_it_was_recorded); }
