#include "world/snapshot.h"

#include "data/hash.h"
#include "data/value.h"
#include "host/engine.h"

enum { SNAPSHOT_FORMAT = 1 };

static const tn_field name_list_field = {.type = TN_LIST, .element = &(const tn_field){.type = TN_NAME}};

void world_gather(engine *e) {
    events_emit(e, &capturing_event, &(tn_entity_event){0}, 1);
    events_deliver(e);
}

static tn_value capture_scene(engine *e, const scene *s, tn_arena *arena) {
    tn_value entities = tn_array();
    for (const table *t = s->tables; t; t = t->next) {
        for (uint32_t row = 0; row < t->rows; row++)
            tn_push(arena, &entities, entity_capture(e, *table_entity(t, row), arena));
    }
    for (uint32_t i = 0; i < s->dormant.count; i++)
        tn_push(arena, &entities, value_copy(s->dormant.items[i], arena));
    tn_value captured = tn_object();
    if (s->id) tn_put(arena, &captured, "id", tn_string(s->id));
    tn_put(arena, &captured, "gone", encode(&name_list_field, &s->gone, arena));
    tn_put(arena, &captured, "entities", entities);
    return captured;
}

const tn_value *world_capture(engine *e, tn_arena *arena) {
    const world *w = &e->world;
    tn_value free_ids = tn_array(); // As the next entities will get them.
    for (uint32_t index = w->first_free; index; index = w->slots.items[index].row) {
        tn_push(arena, &free_ids, tn_entity_value(world_entity_at(w, index)));
    }
    tn_value scenes = tn_array();
    for (uint32_t i = 0; i < w->scene_order.count; i++) {
        tn_push(arena, &scenes, capture_scene(e, &w->scenes.items[w->scene_order.items[i].index], arena));
    }
    tn_value *snapshot = TN_ARENA_ARRAY(arena, tn_value, 1);
    *snapshot = tn_object();
    tn_put(arena, snapshot, "format", tn_int(SNAPSHOT_FORMAT));
    tn_put(arena, snapshot, "progress", encode(RECORD(&progress_schema), &w->progress, arena));
    tn_put(arena, snapshot, "scenes", scenes);
    tn_put(arena, snapshot, "free", free_ids);
    return snapshot;
}

static const tn_value *required(const tn_value *object, const char *key, tn_value_type type,
                                tn_error *error) {
    const tn_value *member = tn_member(object, key);
    if (tn_is(member, type)) return member;
    tn_fail_at(error, TN_ERROR_DATA, member ? member->place : object->place, "\"%s\" is missing or malformed",
               key);
    return NULL;
}

// Every index up to the number of slots must come exactly once.
static bool claim_slot(world *w, const tn_value *id, tn_error *error) {
    const uint32_t index = id->type == TN_VALUE_ENTITY ? id->entity.index : 0;
    if (index == 0 || index >= w->slots.count || w->slots.items[index].generation) {
        return tn_fail_at(error, TN_ERROR_DATA, id->place, "this entity id is repeated or out of range");
    }
    w->slots.items[index].generation = id->entity.generation;
    return true;
}

static bool read_scene(world *w, const tn_value *captured, bool is_first, decoder *d) {
    tn_name id = NULL;
    const tn_value *named = is_first ? NULL : required(captured, "id", TN_VALUE_STRING, d->error);
    if (!is_first && (!named || !decode(d, "id", &(tn_field){.type = TN_REF}, &id, named))) return false;
    if (world_find_scene(w, id).index)
        return tn_fail_at(d->error, TN_ERROR_DATA, captured->place, "%s is here twice", id);
    const tn_scene where = is_first ? (tn_scene){0} : world_add_scene(w, id);

    const tn_value *gone = required(captured, "gone", TN_VALUE_ARRAY, d->error);
    if (!gone || !decode(d, "gone", &name_list_field, &w->scenes.items[where.index].gone, gone)) return false;
    const tn_value *entities = tn_member(captured, "entities");
    for (uint32_t i = 0; i < entities->count; i++) {
        const tn_value *entity = &entities->items[i];
        if (!entity_check_captured(entity, d->error) || !claim_slot(w, tn_member(entity, "id"), d->error))
            return false;
    }
    return true;
}

static bool read_slots(world *w, const tn_value *scenes, const tn_value *free_ids, tn_error *error) {
    uint64_t count = 1 + (uint64_t)free_ids->count;
    for (uint32_t i = 0; i < scenes->count; i++) {
        const tn_value *entities = required(&scenes->items[i], "entities", TN_VALUE_ARRAY, error);
        if (!entities) return false;
        count += entities->count;
    }
    if (count > TN_MAX_ENTITIES)
        return tn_fail_at(error, TN_ERROR_LIMIT, scenes->place, "a game holds at most %d entities",
                          TN_MAX_ENTITIES);
    TN_RESERVE(&w->slots, (uint32_t)count);
    w->slots.count = (uint32_t)count;
    for (uint32_t i = free_ids->count; i-- > 0; w->free_count++) {
        if (!claim_slot(w, &free_ids->items[i], error)) return false;
        w->slots.items[free_ids->items[i].entity.index].row = w->first_free;
        w->first_free = free_ids->items[i].entity.index;
    }
    return true;
}

static bool has_game_entity(const tn_value *scenes) {
    const tn_value *entities = scenes->count ? tn_member(&scenes->items[0], "entities") : NULL;
    const tn_value *only = entities && entities->count == 1 ? &entities->items[0] : NULL;
    return only && tn_same_entity(tn_member(only, "id")->entity, game_entity) && !tn_member(only, "from") &&
           !tn_member(only, "placed");
}

static bool has_players(const world *w) {
    for (uint32_t i = 0; i < w->progress.players.count; i++) {
        const player *p = &w->progress.players.items[i];
        if (p->scene && !world_find_scene(w, p->scene).index) return false;
        for (uint32_t j = 0; j < p->actions.count; j++) {
            if (!p->actions.items[j].name) return false;
        }
    }
    return w->progress.players.count <= TN_MAX_PLAYERS;
}

// Checks all of the snapshot, and fills in all of the world but its entities' rows.
static bool read_frame(engine *e, world *w, const tn_value *snapshot, tn_error *error) {
    const tn_value *format = required(snapshot, "format", TN_VALUE_INT, error);
    if (!format) return false;
    if (format->integer != SNAPSHOT_FORMAT) {
        return tn_fail_at(error, TN_ERROR_DATA, format->place,
                          "this is in format %s and Tenon %s reads format %d; update Tenon",
                          value_describe(format).text, e->game.engine_version, SNAPSHOT_FORMAT);
    }
    const tn_value *progress_value = required(snapshot, "progress", TN_VALUE_OBJECT, error);
    const tn_value *scenes = required(snapshot, "scenes", TN_VALUE_ARRAY, error);
    const tn_value *free_ids = required(snapshot, "free", TN_VALUE_ARRAY, error);
    decoder d = {.names = &e->names, .package = e->game.id, .exact = true, .error = error};
    if (!progress_value || !scenes || !free_ids || !read_slots(w, scenes, free_ids, error) ||
        !decode(&d, "progress", RECORD(&progress_schema), &w->progress, progress_value)) {
        return false;
    }
    for (uint32_t i = 0; i < scenes->count; i++) {
        if (!read_scene(w, &scenes->items[i], i == 0, &d)) return false;
    }
    if (!has_game_entity(scenes))
        return tn_fail_at(error, TN_ERROR_DATA, scenes->place, "the game's own entity is missing");
    return has_players(w) ||
           tn_fail_at(error, TN_ERROR_DATA, progress_value->place, "the players are malformed");
}

bool world_restore(engine *e, const tn_value *snapshot, tn_error *error) {
    if (e->in_tick) return tn_fail(error, TN_ERROR_STATE, "the game can be restored only between ticks");
    world fresh;
    world_init(&fresh, e->world.keep_previous, e->world.clock);
    if (!read_frame(e, &fresh, snapshot, error)) {
        world_free(&fresh);
        return false;
    }
    world_free(&e->world);
    e->world = fresh;
    e->rebuilding = true;
    e->misfits = 0;
    game_publish(e);

    tn_arena scratch = {0};
    const tn_value *scenes = tn_member(snapshot, "scenes");
    for (uint32_t i = 0; i < scenes->count; i++) {
        const tn_value *entities = tn_member(&scenes->items[i], "entities");
        for (uint32_t j = 0; j < entities->count; j++)
            entity_revive(e, (tn_scene){i}, &entities->items[j], &scratch);
    }
    tn_arena_free(&scratch);
    for (uint32_t i = 0; i < scenes->count; i++) scene_fill(e, (tn_scene){i});
    link_entities(e);
    events_emit(e, &restored_event, &(tn_entity_event){0}, 1);
    players_rescue(e);
    e->rebuilding = false;
    modules_greet(e);
    return true;
}

static uint64_t hash_table(const engine *e, uint64_t hash, const table *t) {
    for (uint32_t row = 0; row < t->rows; row++) {
        const tn_entity entity = *table_entity(t, row);
        hash = hash_bytes(hash, &entity, sizeof entity);
        hash = hash_text(hash, world_label(&e->world, entity.index).name);
        hash = hash_text(hash, name_at(&e->names, e->world.slots.items[entity.index].origin));
    }
    for (const column *c = t->columns; t->rows && c < t->columns + t->column_count; c++) {
        hash = hash_text(hash, c->component.name);
        for (uint32_t row = 0; row < t->rows; row++)
            hash = field_hash(hash, RECORD(c->component.schema), table_cell(t, c, row));
    }
    return hash;
}

uint64_t world_hash(engine *e) {
    world_gather(e);
    const world *w = &e->world;
    uint64_t hash = field_hash(0, RECORD(&progress_schema), &w->progress);
    for (uint32_t index = w->first_free; index; index = w->slots.items[index].row) {
        hash = hash_mix(hash_mix(hash, index), w->slots.items[index].generation);
    }
    for (uint32_t i = 0; i < w->scene_order.count; i++) {
        const scene *s = &w->scenes.items[w->scene_order.items[i].index];
        hash = field_hash(hash_text(hash, s->id), &name_list_field, &s->gone);
        for (const table *t = s->tables; t; t = t->next) hash = hash_table(e, hash, t);
        for (uint32_t j = 0; j < s->dormant.count; j++) hash = value_hash(hash, s->dormant.items[j]);
    }
    return hash;
}
