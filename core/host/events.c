#include "host/events.h"

#include "host/engine.h"

// Emitted from listeners in one delivery. Past this, they must be answering each other without end.
enum { MAX_ANSWERS = 1 << 20 };

static const tn_field entity_fields[] = {{TN_FIELD(tn_entity_event, entity, TN_ENTITY)}, {0}};
static const tn_field text_fields[] = {{TN_FIELD(tn_text_event, text, TN_STRING)}, {0}};
static const tn_field checking_fields[] = {
    {TN_FIELD(tn_checking, id, TN_NAME)},
    {TN_FIELD(tn_checking, kind, TN_NAME)},
    {0},
};
static const tn_field player_moved_fields[] = {
    {TN_FIELD(tn_player_moved, player, TN_INT)},
    {TN_FIELD(tn_player_moved, from, TN_REF)},
    {TN_FIELD(tn_player_moved, to, TN_REF)},
    {0},
};

const tn_schema reloaded_event = {.name = "reloaded", .flags = TN_INTERNAL};
const tn_schema checking_event = {
    .name = "checking", .flags = TN_INTERNAL, TN_STRUCT(tn_checking, checking_fields)};
const tn_schema capturing_event = {
    .name = "capturing", .flags = TN_INTERNAL, TN_STRUCT(tn_entity_event, entity_fields)};
const tn_schema restored_event = {
    .name = "restored", .flags = TN_INTERNAL, TN_STRUCT(tn_entity_event, entity_fields)};
const tn_schema player_moved_event = {.name = "player_moved",
                                      TN_STRUCT(tn_player_moved, player_moved_fields)};
const tn_schema notice_event = {
    .name = "notice", .flags = TN_INTERNAL, TN_STRUCT(tn_text_event, text_fields)};
const tn_schema requested_event = {
    .name = "requested", .flags = TN_INTERNAL, TN_STRUCT(tn_text_event, text_fields)};

void events_emit(engine *e, const tn_schema *schema, const void *events, uint32_t count) {
    event_queue *queue = &e->events;
    if (count == 0) return;
    if (queue->depth > 0 && !(schema->flags & TN_INTERNAL) && ++queue->answers >= MAX_ANSWERS) {
        if (queue->answers == MAX_ANSWERS)
            engine_log(e, TN_ERROR, "\"%s\" events keep causing more; the rest are dropped", schema->name);
        return;
    }
    const size_t size = schema->size;
    const event_batch batch = {schema, tn_arena_alloc(&queue->arena, size * count), count};
    if (field_is_plain(RECORD(schema))) {
        if (size) memcpy(batch.events, events, size * count);
    } else {
        for (size_t i = 0; i < count; i++)
            field_copy(RECORD(schema), batch.events + i * size, (const uint8_t *)events + i * size);
    }
    TN_APPEND(&queue->batches, batch);
}

static void take_batch(engine *e) {
    event_queue *queue = &e->events;
    const event_batch batch = queue->batches.items[queue->next_batch++];
    const bool same_hearers = batch.schema == queue->in_hand.schema && !e->systems.stale;
    queue->in_hand = batch;
    queue->next_call = 0;
    if (same_hearers) return;
    queue->hearers.count = 0;
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        module *m = e->modules.all.items[i];
        if (m->state != MODULE_STARTED) continue;
        m->greeted |= batch.schema == &reloaded_event;
        for (const tn_listener *l = m->entry.listeners; l && l->event; l++) {
            if (l->event[0] == '*' || strcmp(l->event, batch.schema->name) == 0)
                TN_APPEND(&queue->hearers, (hearer){l, m});
        }
    }
}

static void empty(event_queue *queue) {
    for (uint32_t i = 0; i < queue->batches.count; i++) {
        const event_batch *batch = &queue->batches.items[i];
        if (field_is_plain(RECORD(batch->schema))) continue;
        for (size_t j = 0; j < batch->count; j++)
            field_clear(RECORD(batch->schema), batch->events + j * batch->schema->size);
    }
    queue->batches.count = queue->next_batch = queue->answers = 0;
    queue->in_hand = (event_batch){0};
    tn_arena_reset(&queue->arena);
}

void events_deliver(engine *e) {
    event_queue *queue = &e->events;
    queue->depth++;
    for (;;) {
        if (queue->next_call < (uint64_t)queue->in_hand.count * queue->hearers.count) {
            const hearer h = queue->hearers.items[queue->next_call % queue->hearers.count];
            const uint64_t index = queue->next_call++ / queue->hearers.count;
            h.listener->hear(h.module->self, queue->in_hand.schema,
                             queue->in_hand.events + index * queue->in_hand.schema->size);
        } else if (queue->next_batch < queue->batches.count) {
            take_batch(e);
        } else {
            break;
        }
    }
    if (--queue->depth == 0) empty(queue);
}

void events_free(event_queue *queue) {
    empty(queue);
    free(queue->batches.items);
    free(queue->hearers.items);
    tn_arena_free(&queue->arena);
}
