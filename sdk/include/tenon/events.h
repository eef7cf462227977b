// Events: structs with a schema, which one module emits and any other hears by name.
//
// They are delivered in order as soon as the system or function that emitted them has returned. So a
// listener never runs inside other code, may change the world freely, and no event is left for a save.
#pragma once

#include <tenon/schema.h>

// Copies `count` events.
static inline void tn_emit(const tn_host *host, const tn_schema *schema, const void *events, uint32_t count) {
    host->emit(host, schema, events, count);
}

// An event's listeners run in the order of their modules' names.
typedef struct tn_listener {
    const char *event; // Its name, or "*" for all.
    void (*hear)(void *self, const tn_schema *schema, const void *event);
} tn_listener;

// The engine's own events follow.

// "reloaded" has no fields. Packages have changed, or have been read for the first time: drop pointers to
// assets and schemas, and rebuild what was made from an asset whose revision is new.

// "checking": sent only by `tenon check`, for each asset that some file names. A module that would find a
// fault only in using it tries it now, and calls tn_report. There is no world.
typedef struct tn_checking {
    tn_name id;
    tn_name kind; // That the file asks for.
} tn_checking;

// "capturing": the entity is about to be saved or hashed. A module that works on a copy of some field
// writes it back now, and changes nothing else.
// "restored": the entity was rebuilt by a load, a reload or a reset, so such a copy is stale.
typedef struct tn_entity_event {
    tn_entity entity; // Zero: the whole game, with its scene handles and all.
} tn_entity_event;

// "player_moved"
typedef struct tn_player_moved {
    int64_t player;
    tn_name from, to; // Scene ids. NULL on joining and on leaving.
} tn_player_moved;

// "notice": a line for the player, from tn_log.
// "requested": a console line with a TN_RECORDED function has been carried out.
typedef struct tn_text_event {
    char *text;
} tn_text_event;
