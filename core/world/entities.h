// What may be done to entities. Each function that has a twin in <tenon/world.h> is documented there.
#pragma once

#include "world/world.h"

typedef enum change_kind { CHANGE_REMOVE, CHANGE_ADD, CHANGE_DROP, CHANGE_MOVE, CHANGE_RESET } change_kind;

// Something that would move rows, and so waits while a system has a batch in hand.
typedef struct change {
    change_kind kind;
    tn_entity entity;
    tn_scene scene;
    part part;
} change;

typedef struct change_queue {
    bool held;
    TN_ARRAY(change) waiting;
    tn_arena arena;
} change_queue;

void entities_hold(engine *e);
void entities_release(engine *e); // Makes the changes that have waited.

bool entities_spawn(engine *e, const tn_spawn_desc *desc, tn_entity *entities, tn_error *error);
void entities_remove(engine *e, const tn_entity *entities, uint32_t count);
bool entity_inspect(const engine *e, tn_entity entity, tn_entity_info *info);
void *entity_add(engine *e, tn_entity entity, tn_component handle);
void entity_drop(engine *e, tn_entity entity, tn_component handle);
void entity_move(engine *e, tn_entity entity, tn_scene to);
void entity_reset(engine *e, tn_entity entity);
void entity_settle(engine *e, tn_entity entity);

// Around a tick: the first keeps what drawing interpolates from, the second settles what has jumped.
void entities_remember(world *w, tn_scene where);
void entities_settle_all(world *w);

// What an entity follows, or NULL if `content` lacks it. `name` counts only for one that a scene placed.
const blueprint *blueprint_in(const catalog *content, tn_name origin, tn_name name, bool placed);
const blueprint *entity_blueprint(const engine *e, const catalog *content, tn_entity entity);

// Names, in naming.c.
tn_entity entity_find(engine *e, const char *name, tn_context context, tn_error *error);
const char *entity_title(const void *e, tn_entity entity, tn_arena *arena); // What output calls it.

// Turns the names in entity fields into handles: in one value, and in all that has been placed lately.
void link_value(engine *e, tn_scene where, const tn_schema *schema, void *data);
void link_entities(engine *e);

// Decodes as the running game sees things: references must exist now. `live` must outlast the decoder.
typedef struct live_context {
    engine *engine;
    tn_context context;
} live_context;

decoder live_decoder(live_context *live, tn_error *error);
