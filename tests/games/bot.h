// Plays Outpost through the console, with what a player has: eight directions, and time to react.
#pragma once

#include <support/game.h>

enum { SECOND = 60 }; // In ticks.

typedef enum gift { NO_GIFT, SCATTERGUN, REPEATER, COAT } gift;

// A game that is not started yet, and the same with copies of the checkout's example mods.
game *outpost(void);
game *with_examples(game *g);

// Presses a button and lets go, a tick each.
void bot_press(game *g, const char *action);

// Walks straight at a place until the hero is within `near` of it, or has left the scene. Fails the test if
// that takes ten seconds.
void bot_walk(game *g, tn_vec2 place, double near);

void bot_talk_to(game *g, const char *entity);

// Turns so many pages of the dialog box, then takes a choice, counted from 1.
void bot_choose(game *g, int pages, int choice);

// Meets Mara, takes her gift and has her sound the horn.
void bot_begin_night(game *g, gift wanted);

// Shoots at the nearest enemy, keeps away from them all and picks up what they drop, until the ticks are up
// or the round is over.
void bot_fight(game *g, int ticks);

// Only keeps away.
void bot_dodge(game *g, int ticks);

tn_vec2 place_of(game *g, const char *entity);
const tn_value *enemies(game *g); // An array of names.
const char *hero_scene(game *g);
bool hero_is_dead(game *g);
bool dawn_has_come(game *g);
