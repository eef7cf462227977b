// Scenes and the players in them. Each function that has a twin in <tenon/game.h> is documented there.
#pragma once

#include "world/world.h"

// Throws the world away and begins the game in the given scene.
void game_begin(engine *e, tn_name start, uint64_t seed);

// Brings host->game up to date with the world.
void game_publish(engine *e);

uint64_t game_random(world *w);

tn_scene scene_open(engine *e, tn_name id, tn_error *error);
tn_name scene_id(const engine *e, tn_scene where);
void scene_refill(engine *e, tn_scene where);

// Places those of the scene's own entities that are neither there nor gone. They still need linking.
void scene_fill(engine *e, tn_scene where);

// Whether a player is in it.
bool scene_is_awake(const engine *e, tn_scene where);

tn_scene player_scene(const engine *e, uint32_t number);
void player_send(engine *e, uint32_t number, tn_scene to);

// Sends each player whose scene is absent back to the last one that is not.
void players_rescue(engine *e);

void player_set_action(engine *e, uint32_t number, tn_name name, tn_vec2 value);

// Around TN_PHASE_INPUT: the first puts every action at rest, the second forgets those that stayed so.
void actions_open(world *w);
void actions_close(world *w);
