#include "world/entities.h"

#include "host/engine.h"

const blueprint *blueprint_in(const catalog *content, tn_name origin, tn_name name, bool placed) {
    const asset *source = catalog_find(content, origin);
    if (!source || source->kind != (placed ? ASSET_SCENE : ASSET_DEFINITION)) return NULL;
    if (!placed) return source->public.data;
    const scene_entity *entity = scene_plan_find(source->public.data, name);
    return entity ? entity->blueprint : NULL;
}

const blueprint *entity_blueprint(const engine *e, const catalog *content, tn_entity entity) {
    const label l = world_label(&e->world, entity.index);
    return blueprint_in(content, name_at(&e->names, e->world.slots.items[entity.index].origin), l.name,
                        l.placed);
}

bool entity_inspect(const engine *e, tn_entity entity, tn_entity_info *info) {
    const slot *s = world_slot(&e->world, entity);
    if (!s || !info) return s;
    const table *t = world_table(&e->world, s);
    const blueprint *b = entity_blueprint(e, e->content, entity);
    *info = (tn_entity_info){world_label(&e->world, entity.index).name, b ? b->definition : NULL, t->handles,
                             t->column_count, t->scene};
    return true;
}

static bool wait_if_held(engine *e, change c) {
    if (e->changes.held) TN_APPEND(&e->changes.waiting, c);
    return e->changes.held;
}

void entities_remove(engine *e, const tn_entity *entities, uint32_t count) {
    world *w = &e->world;
    for (uint32_t i = 0; e->changes.held && i < count; i++)
        wait_if_held(e, (change){.kind = CHANGE_REMOVE, .entity = entities[i]});
    if (e->changes.held) return;
    for (uint32_t i = 0; w->labels.capacity && i < count; i++) {
        const label l = world_label(w, entities[i].index);
        const slot *s = l.placed ? world_slot(w, entities[i]) : NULL;
        if (!s) continue;
        TN_APPEND(&w->scenes.items[world_find_scene(w, name_at(&e->names, s->origin)).index].gone, l.name);
        world_set_label(w, entities[i].index, NULL, false);
    }
    world_destroy(w, entities, count);
}

// The table for the entity's components in some scene, with one more or one fewer.
static table *neighbour(world *w, const table *t, tn_scene where, const component *added,
                        tn_component dropped) {
    part parts[MAX_PARTS];
    blueprint shape = {.parts = parts};
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        if (added && strcmp(added->name, c->component.name) < 0) {
            parts[shape.count++].component = *added;
            added = NULL;
        }
        if (c->component.handle.index != dropped.index) parts[shape.count++].component = c->component;
    }
    if (added) parts[shape.count++].component = *added;
    return world_table_for(w, where, &shape);
}

static void *add_later(engine *e, tn_entity entity, component c) {
    for (uint32_t i = e->changes.waiting.count;
         i-- > 0 && tn_same_entity(e->changes.waiting.items[i].entity, entity);) {
        const change *earlier = &e->changes.waiting.items[i];
        if (earlier->kind == CHANGE_ADD && earlier->part.component.name == c.name) return earlier->part.data;
    }
    void *data = tn_arena_alloc(&e->changes.arena, c.schema->size);
    field_init(&e->names, RECORD(c.schema), data);
    wait_if_held(e, (change){.kind = CHANGE_ADD, .entity = entity, .part = {c, data}});
    return data;
}

void *entity_add(engine *e, tn_entity entity, tn_component handle) {
    world *w = &e->world;
    slot *s = world_slot(w, entity);
    const component c = component_at(e, handle);
    if (!s || !c.schema) return NULL;
    void *present = world_get(w, entity, handle, FOR_WRITING);
    if (present) return present;
    if (e->changes.held) return add_later(e, entity, c);

    const table *from = world_table(w, s);
    if (from->column_count == MAX_PARTS) return NULL;
    table *to = neighbour(w, from, from->scene, &c, (tn_component){0});
    world_transfer(w, s, to);
    const column *added = table_column(to, handle);
    field_init(&e->names, RECORD(c.schema), table_cell(to, added, s->row));
    if (added->interpolated) entity_settle(e, entity);
    for (const char *const *name = c.schema->implies; name && *name; name++) {
        entity_add(e, entity, component_named(e, *name)->handle);
    }
    return world_get(w, entity, handle, FOR_WRITING);
}

void entity_drop(engine *e, tn_entity entity, tn_component handle) {
    world *w = &e->world;
    if (wait_if_held(e, (change){.kind = CHANGE_DROP, .entity = entity, .part.component.handle = handle}))
        return;
    slot *s = world_slot(w, entity);
    void *data = world_get(w, entity, handle, FOR_WRITING);
    if (!data) return;
    field_clear(RECORD(component_at(e, handle).schema), data);
    world_transfer(w, s, neighbour(w, world_table(w, s), world_table(w, s)->scene, NULL, handle));
}

void entity_move(engine *e, tn_entity entity, tn_scene to) {
    world *w = &e->world;
    if (wait_if_held(e, (change){.kind = CHANGE_MOVE, .entity = entity, .scene = to})) return;
    slot *s = world_slot(w, entity);
    if (!s || entity.index == game_entity.index || !scene_id(e, to) ||
        world_table(w, s)->scene.index == to.index)
        return;

    entities_remove(e, (tn_entity[]){world_named_in(w, world_label(w, entity.index).name, to)}, 1);
    world_transfer(w, s, neighbour(w, world_table(w, s), to, NULL, (tn_component){0}));
    entity_settle(e, entity);
}

void entity_reset(engine *e, tn_entity entity) {
    world *w = &e->world;
    if (wait_if_held(e, (change){.kind = CHANGE_RESET, .entity = entity})) return;
    const slot *s = world_slot(w, entity);
    const blueprint *b = s ? entity_blueprint(e, e->content, entity) : NULL;
    if (!b) return;
    const label l = world_label(w, entity.index);
    const tn_scene where = world_table(w, s)->scene;
    world_place(w, entity, where, b, name_at(&e->names, s->origin));
    world_set_label(w, entity.index, l.name, l.placed);
    link_entities(e);
    events_emit(e, &restored_event, &(tn_entity_event){entity}, 1);
}

void entity_settle(engine *e, tn_entity entity) {
    world *w = &e->world;
    const slot *s = w->keep_previous ? world_slot(w, entity) : NULL;
    if (!s) return;
    table_settle(world_table(w, s), s->row, 1);
    if (e->in_tick) TN_APPEND(&w->unsettled, entity); // It may yet be given its real place.
}

void entities_remember(world *w, tn_scene where) {
    for (table *t = w->scenes.items[where.index].tables; w->keep_previous && t; t = t->next)
        table_settle(t, 0, t->rows);
}

void entities_settle_all(world *w) {
    for (uint32_t i = 0; i < w->unsettled.count; i++) {
        const slot *s = world_slot(w, w->unsettled.items[i]);
        if (s) table_settle(world_table(w, s), s->row, 1);
    }
    w->unsettled.count = 0;
}

void entities_hold(engine *e) { e->changes.held = true; }

static void finish_add(engine *e, const change *c) {
    const tn_schema *schema = c->part.component.schema;
    void *data = entity_add(e, c->entity, c->part.component.handle);
    field_clear(RECORD(schema), data ? data : c->part.data);
    if (data) memcpy(data, c->part.data, schema->size);
}

void entities_release(engine *e) {
    change_queue *queue = &e->changes;
    queue->held = false;
    for (uint32_t i = 0; i < queue->waiting.count; i++) {
        const change *c = &queue->waiting.items[i];
        switch (c->kind) {
        case CHANGE_REMOVE: entities_remove(e, &c->entity, 1); break;
        case CHANGE_ADD: finish_add(e, c); break;
        case CHANGE_DROP: entity_drop(e, c->entity, c->part.component.handle); break;
        case CHANGE_MOVE: entity_move(e, c->entity, c->scene); break;
        case CHANGE_RESET: entity_reset(e, c->entity); break;
        }
    }
    queue->waiting.count = 0;
    tn_arena_reset(&queue->arena);
}
