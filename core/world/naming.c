// Finding entities by name, and what names mean in a running game.
#include "host/engine.h"

// The entity of that name in the scene, or with `anywhere` in any scene whose package is present.
static tn_entity named(const engine *e, tn_name name, tn_scene where, bool anywhere) {
    const world *w = &e->world;
    if (!anywhere) return world_named_in(w, name, where);
    for (uint32_t index = world_first_named(w, name); index; index = world_label(w, index).namesake) {
        const tn_scene there = world_table(w, &w->slots.items[index])->scene;
        if (catalog_has(e->content, scene_id(e, there))) return world_entity_at(w, index);
    }
    return (tn_entity){0};
}

// Returns false if the name is ambiguous.
static bool search(engine *e, const char *name, tn_context context, bool anywhere, tn_entity *found,
                   tn_error *error) {
    const bool is_full = strchr(name, ':');
    if (is_full || context.package) {
        const tn_name full =
            is_full ? name_find(&e->names, name) : name_find_joined(&e->names, context.package, name);
        *found = named(e, full, context.scene, anywhere);
        if (is_full || found->index) return true;
    }
    for (uint32_t i = 0; i < e->content->packages.count; i++) {
        const tn_name full = name_find_joined(&e->names, e->content->packages.items[i]->manifest.id, name);
        const tn_entity candidate = named(e, full, context.scene, anywhere);
        if (!candidate.index) continue;
        if (found->index) {
            return tn_fail(error, TN_ERROR_DATA, "\"%s\" could be %s or %s; write the full name", name,
                           world_label(&e->world, found->index).name, full);
        }
        *found = candidate;
    }
    return true;
}

tn_entity entity_find(engine *e, const char *name, tn_context context, tn_error *error) {
    tn_entity found = {0};
    if (name[0] == '#') {
        char *end;
        const unsigned long index = strtoul(name + 1, &end, 10);
        if (!*end && index < e->world.slots.count) found = world_entity_at(&e->world, (uint32_t)index);
    } else if (!search(e, name, context, false, &found, error) ||
               (!found.index && !search(e, name, context, true, &found, error))) {
        return (tn_entity){0};
    }
    if (world_slot(&e->world, found)) return found;
    tn_fail(error, TN_ERROR_MISSING, "there is no entity named \"%.200s\"", name);
    return (tn_entity){0};
}

const char *entity_title(const void *e, tn_entity entity, tn_arena *arena) {
    const world *w = &((const engine *)e)->world;
    const slot *s = world_slot(w, entity);
    const tn_name home = s ? scene_id(e, world_table(w, s)->scene) : NULL;
    if (!s || (home && !catalog_has(((const engine *)e)->content, home))) return NULL;
    const tn_name name = world_label(w, entity.index).name;
    return name ? name : tn_arena_format(arena, "#%u", entity.index);
}

static void link_field(void *context, const tn_field *field, void *data) {
    const live_context *live = context;
    tn_entity *entity = data;
    if (field->type != TN_ENTITY || entity->generation != LINK_GENERATION) return;
    const tn_name name = name_at(&live->engine->names, entity->index);
    *entity = named(live->engine, name, live->context.scene, false);
    if (!entity->index) *entity = named(live->engine, name, live->context.scene, true);

    // Even one in a scene whose mod has just gone, since a player there is about to come back.
    const world *w = &live->engine->world;
    const uint32_t stranded = entity->index ? 0 : world_first_named(w, name);
    if (stranded) *entity = world_entity_at(w, stranded);
}

void link_value(engine *e, tn_scene where, const tn_schema *schema, void *data) {
    field_visit(RECORD(schema), data, link_field, &(live_context){e, {.scene = where}});
}

void link_entities(engine *e) {
    world *w = &e->world;
    for (uint32_t i = 0; i < w->unlinked.count; i++) {
        const slot *s = world_slot(w, w->unlinked.items[i]);
        const table *t = s ? world_table(w, s) : NULL;
        for (uint32_t j = 0; t && j < t->column_count; j++) {
            link_value(e, t->scene, t->columns[j].component.schema, table_cell(t, &t->columns[j], s->row));
        }
    }
    w->unlinked.count = 0;
}

static bool refer_now(decoder *d, const tn_field *field, tn_name id, tn_name in_scene, tn_error *error) {
    const live_context *live = d->context;
    return catalog_check_reference(live->engine->content,
                                   (reference){.id = id, .kind = field->kind, .scene = in_scene}, error);
}

static tn_entity find_now(decoder *d, const char *name, tn_name package, tn_error *error) {
    const live_context *live = d->context;
    tn_context context = live->context;
    if (package) context.package = package;
    return entity_find(live->engine, name, context, error);
}

decoder live_decoder(live_context *live, tn_error *error) {
    return (decoder){
        .names = &live->engine->names,
        .package = live->context.package ? live->context.package : live->engine->game.id,
        .partial = true,
        .refer = refer_now,
        .find = find_now,
        .context = live,
        .error = error,
    };
}
