// A reload, as the world sees it: the entities whose definition or schemas change are captured under the
// old content and revived under the new. The rest are not touched.
#include "host/engine.h"

typedef struct traveller {
    tn_entity entity;
    tn_scene scene;
    bool relaid;
    tn_value captured;
} traveller;

typedef struct reload {
    const catalog *next;
    const tn_schema **schemas; // By handle, as they will be.
    uint32_t schema_count;
    bool schemas_differ;
    TN_ARRAY(traveller) travellers;
    tn_arena arena;
} reload;

static void compare_schemas(engine *e, reload *r) {
    r->schema_count = e->components.by_handle.count;
    r->schemas = TN_ARENA_ARRAY(&r->arena, const tn_schema *, r->schema_count);
    for (uint32_t i = 1; i < r->schema_count; i++) {
        const component c = e->components.by_handle.items[i];
        r->schemas[i] = component_schema_in(e, r->next, c);
        r->schemas_differ |= r->schemas[i] != c.schema;
    }
}

static bool is_outdated(const reload *r, const table *t) {
    for (const column *c = t->columns; r->schemas_differ && c < t->columns + t->column_count; c++) {
        if (c->component.schema == &dormant_schema) return true;
        if (c->component.handle.index < r->schema_count &&
            r->schemas[c->component.handle.index] != c->component.schema)
            return true;
    }
    return false;
}

static void find_travellers(engine *e, reload *r, const table *t) {
    const bool all = is_outdated(r, t);
    for (uint32_t row = 0; row < t->rows; row++) {
        const tn_entity entity = *table_entity(t, row);
        const tn_name origin = name_at(&e->names, e->world.slots.items[entity.index].origin);
        const bool same = catalog_find(e->content, origin) == catalog_find(r->next, origin) ||
                          entity_blueprint(e, e->content, entity) == entity_blueprint(e, r->next, entity);
        if (same && !all) continue;
        TN_APPEND(&r->travellers, (traveller){.entity = entity, .scene = t->scene, .relaid = all});
        events_emit(e, &capturing_event, &(tn_entity_event){entity}, 1);
    }
}

static void leave_old_content(engine *e, reload *r) {
    world *w = &e->world;
    for (uint32_t i = 0; i < w->scene_order.count; i++) {
        for (const table *t = w->scenes.items[w->scene_order.items[i].index].tables; t; t = t->next)
            find_travellers(e, r, t);
    }
    events_deliver(e);
    for (uint32_t i = 0; i < r->travellers.count; i++) {
        r->travellers.items[i].captured = entity_capture(e, r->travellers.items[i].entity, &r->arena);
    }
    // Only a table whose layout changes is emptied, last row first so that none moves. The rest keep their
    // order.
    for (uint32_t i = r->travellers.count; i-- > 0;) {
        if (r->travellers.items[i].relaid) world_lift(w, r->travellers.items[i].entity);
    }
    for (uint32_t i = 1; i < w->tables.count; i++) {
        if (w->tables.items[i] && is_outdated(r, w->tables.items[i])) world_drop_table(w, w->tables.items[i]);
    }
}

static void enter_new_content(engine *e, reload *r, const catalog *old) {
    world *w = &e->world;
    tn_arena scratch = {0};
    for (uint32_t i = 0; i < w->scene_order.count; i++)
        scene_wake_dormant(e, w->scene_order.items[i], &scratch);
    for (uint32_t i = 0; i < r->travellers.count; i++) {
        const traveller *t = &r->travellers.items[i];
        entity_revive(e, t->scene, &t->captured, &scratch);
        events_emit(e, &restored_event, &(tn_entity_event){t->entity}, 1);
    }
    tn_arena_free(&scratch);
    for (uint32_t i = 0; i < w->scene_order.count; i++) {
        const tn_name id = scene_id(e, w->scene_order.items[i]);
        if (catalog_find(old, id) != catalog_find(e->content, id)) scene_fill(e, w->scene_order.items[i]);
    }
    link_entities(e);
    players_rescue(e);
}

void world_follow(engine *e, catalog *next) {
    const catalog *old = e->content;
    reload r = {.next = next};
    compare_schemas(e, &r);
    leave_old_content(e, &r);

    e->content = next;
    e->misfits = 0;
    for (uint32_t i = 1; i < r.schema_count; i++) {
        component *c = &e->components.by_handle.items[i];
        if (strchr(c->name, ':')) c->schema = r.schemas[i];
    }
    events_emit(e, &reloaded_event, NULL, 1);
    enter_new_content(e, &r, old);
    free(r.travellers.items);
    tn_arena_free(&r.arena);
}
