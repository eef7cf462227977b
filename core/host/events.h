// The queue behind tn_emit, and the engine's own events.
#pragma once

#include "host/modules.h"

typedef struct event_batch {
    const tn_schema *schema;
    uint8_t *events;
    uint32_t count;
} event_batch;

typedef struct hearer {
    const tn_listener *listener;
    module *module;
} hearer;

typedef struct event_queue {
    TN_ARRAY(event_batch) batches;
    tn_arena arena;

    // Delivery keeps its place here, so that a listener can have the rest delivered before it goes on.
    uint32_t next_batch;
    uint64_t next_call; // Counts each hearer of each event of the batch in hand.
    event_batch in_hand;
    TN_ARRAY(hearer) hearers;
    uint32_t answers; // Batches emitted by listeners.
    uint32_t depth;
} event_queue;

extern const tn_schema reloaded_event, checking_event, capturing_event, restored_event, player_moved_event,
    notice_event, requested_event;

void events_emit(engine *e, const tn_schema *schema, const void *events, uint32_t count);
void events_deliver(engine *e);
void events_free(event_queue *queue);
