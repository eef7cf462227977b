// Tenon's side: a game in which each circle is an entity with a sensor.
#pragma once

#include "support/game.h"
#include "workload.h"

#include <tenon/collision.h>

typedef struct tenon_side {
    const workload *workload;
    game *game;
    tn_entity *entities;
    tn_collision collision;
} tenon_side;

tenon_side tenon_start(const workload *w);
void tenon_free(tenon_side *side);

void tenon_confine(void *context);
