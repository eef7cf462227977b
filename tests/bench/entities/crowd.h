// Tenon's side: a game with many copies of one prop, reached as a module would reach it.
#pragma once

#include "support/game.h"

typedef struct crowd {
    game *game;
    tn_spawn_desc desc;
    tn_entity *entities;
    uint32_t count;
    bool present;
} crowd;

// It starts with no entities. `prop` is JSON.
crowd crowd_start(const char *prop, uint32_t count);
void crowd_free(crowd *c);

// These take a crowd, and suit a contender. Those that create and remove do nothing if it has been done.
void create_together(void *context);
void create_singly(void *context);
void remove_together(void *context);
void remove_singly(void *context);
void tick_crowd(void *context);
