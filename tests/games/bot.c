#include "bot.h"

#include <support/command.h>
#include <support/suite.h>
#include <tenon/transform.h>

enum { REACTION = 12 }; // Ticks between looks at the screen.

static const double wary_distance = 240;
static const double bold_distance = 110;       // With no enemy nearer, the bot goes for a pickup.
static const tn_vec2 open_ground = {330, 210}; // Half the oval that the bot likes to stay within.

static tn_vec2 unit(tn_vec2 v) { return tn_vec2_scale(v, 1 / fmax(tn_vec2_length(v), 1e-9)); }

// Holds a stick as keys would: the nearest of eight directions, or at rest.
static void hold_keys(game *g, const char *action, tn_vec2 way) {
    const double degrees = 45 * round(atan2(way.y, way.x) / TN_RADIANS_PER_DEGREE / 45);
    const tn_vec2 keys = tn_vec2_rotate((tn_vec2){tn_is_down(way), 0}, degrees);
    game_do(g, "action %s [%.3f,%.3f]", action, keys.x, keys.y);
}

static void let_go(game *g) {
    game_do(g, "action move null");
    game_do(g, "action shoot null");
}

game *outpost(void) {
    game *g = game_create();
    game_use_package(g, source_path("samples/outpost"));
    return g;
}

// By name, since the folder may also hold whatever its owner has dropped there.
game *with_examples(game *g) {
    must_run(g, "for mod in camp-dog old-cellar powder-kegs; do cp -R \"$SOURCE/mods/$mod\" mods/; done");
    return g;
}

tn_vec2 place_of(game *g, const char *entity) {
    const tn_value *place = tn_member(game_do(g, "get %s transform position", entity), "value");
    return (tn_vec2){tn_number(&place->items[0]), tn_number(&place->items[1])};
}

const tn_value *enemies(game *g) { return tn_member(game_do(g, "tagged enemy"), "entities"); }

const char *hero_scene(game *g) {
    const tn_host *host = game_host(g);
    return tn_scene_id(host, tn_player_scene(host, 0));
}

bool hero_is_dead(game *g) { return game_number(g, "hero outpost:health points") == 0; }
bool dawn_has_come(game *g) { return strcmp(game_get(g, "night outpost:night phase"), "'dawn'") == 0; }

void bot_press(game *g, const char *action) {
    game_do(g, "action %s true", action);
    game_do(g, "step 1");
    game_do(g, "action %s false", action);
    game_do(g, "step 1");
}

void bot_walk(game *g, tn_vec2 place, double near) {
    const char *scene = hero_scene(g);
    for (int looks = 0; hero_scene(g) == scene; looks++) {
        const tn_vec2 way = tn_vec2_sub(place, place_of(g, "hero"));
        if (tn_vec2_length(way) < near) break;
        ck_assert_msg(looks < 200, "the hero is stuck at %s", game_get(g, "hero transform position"));
        hold_keys(g, "move", way);
        game_do(g, "step 3");
    }
    let_go(g);
}

void bot_talk_to(game *g, const char *entity) {
    bot_walk(g, place_of(g, entity), 50);
    bot_press(g, "talk");
}

void bot_choose(game *g, int pages, int choice) {
    for (int page = 0; page <= pages; page++) {
        game_do(g, "step 30"); // To read.
        game_do(g, "turn_page %d", page == pages ? choice : 0);
        game_do(g, "step 2");
    }
}

void bot_begin_night(game *g, gift wanted) {
    bot_talk_to(g, "mara");
    if (wanted == NO_GIFT) {
        bot_choose(g, 3, 2);
        return;
    }
    bot_choose(g, 3, 1);
    bot_choose(g, 0, (int)wanted);
    bot_choose(g, 1, 1);
}

// The way from a place to the nearest entity with a tag; zero if there is none.
static tn_vec2 way_to_nearest(game *g, const char *tag, tn_vec2 here) {
    const tn_value *name = tn_member(game_do(g, "nearest %s [%f,%f]", tag, here.x, here.y), "entity");
    return name->type == TN_VALUE_STRING ? tn_vec2_sub(place_of(g, name->string), here) : (tn_vec2){0, 0};
}

// Away from enemies, and the more so the nearer they are; where the camp ends, round it and back in.
static tn_vec2 way_to_flee(game *g, tn_vec2 here) {
    const tn_value *all = enemies(g);
    tn_vec2 away = {0, 0};
    for (uint32_t i = 0; i < all->count; i++) {
        const tn_vec2 gap = tn_vec2_sub(place_of(g, all->items[i].string), here);
        const double distance = tn_vec2_length(gap);
        if (distance < wary_distance) away = tn_vec2_sub(away, tn_vec2_scale(gap, pow(distance + 1, -3)));
    }
    away = unit(away);
    if (hypot(here.x / open_ground.x, here.y / open_ground.y) <= 1) return away;
    const tn_vec2 round = tn_vec2_rotate(unit(here), 90);
    const double sense = tn_vec2_dot(round, away) < -0.5 ? -1 : 1;
    return tn_vec2_add(tn_vec2_sub(away, unit(here)), tn_vec2_scale(round, sense));
}

static void react(game *g) {
    const tn_vec2 here = place_of(g, "hero");
    const tn_vec2 enemy = way_to_nearest(g, "enemy", here);
    const tn_vec2 prize = way_to_nearest(g, "pickup", here);
    const bool is_safe = !tn_is_down(enemy) || tn_vec2_length(enemy) > bold_distance;
    const bool is_tempted = tn_is_down(prize) && tn_vec2_length(prize) < wary_distance;
    hold_keys(g, "move", is_safe && is_tempted ? prize : way_to_flee(g, here));
    hold_keys(g, "shoot", enemy);
}

void bot_dodge(game *g, int ticks) {
    for (; ticks > 0; ticks -= REACTION) {
        hold_keys(g, "move", way_to_flee(g, place_of(g, "hero")));
        game_do(g, "step %d", REACTION);
    }
    let_go(g);
}

void bot_fight(game *g, int ticks) {
    for (; ticks > 0 && !hero_is_dead(g) && !dawn_has_come(g); ticks -= REACTION) {
        react(g);
        game_do(g, "step %d", REACTION);
    }
    let_go(g);
}
